#include "param/lamps.h"

#include "base/format.h"
#include "features/param/paths.h"
#include "formats/byml/yaml/printer.h"
#include "support/shared_files.h"

namespace lw::test {
namespace {

using param::Effective;

constexpr std::string_view kOlderSchema = R"({
  "demo__Bulb": {"Base": "pp::TypedParam::sTypeInfo", "Embeds": {}, "Composites": {}, "Props": {
    "Watts": {"Type": "s32", "Value": 40}, "Tint": {"Type": "Tint", "Value": "White"}}},
  "demo__NeonBulb": {"Base": "demo::Bulb::sTypeInfo", "Embeds": {}, "Composites": {}, "Props": {
    "Watts": {"Type": "s32", "Value": 40}, "Tint": {"Type": "Tint", "Value": "White"},
    "Gas": {"Type": "sead::SafeString_hash", "Value": "Neon"}}},
  "demo__Bulb__DUPLICATE": {},
  "demo__Lamp": {"Base": "DAT_71046a9b08",
    "Props": {"Range": {"Type": "f32_angle", "Value": 1.0}},
    "Embeds": {"Main": {"Type": "demo__Bulb"}},
    "Composites": {
      "Steps1": {"Type": "pp__PropBuffer<s32>"},
      "Corners": {"Type": "pp__PropBuffer<Corners>"},
      "Angles": {"Type": "pp__PropMap<sead::SafeString>"},
      "Costs1": {"Type": "pp__PropMap<s32>"},
      "Levels1": {"Type": "pp__PropEnumMap<Levels1,s32>"},
      "Spares1": {"Type": "pp__TypedParamBuffer<demo__Bulb>"},
      "Named2": {"Type": "pp__TypedParamMap<demo__Bulb>"},
      "ByTime2": {"Type": "pp__TypedParamEnumMap<ByTime2,demo__Bulb>"}}}})";

std::string withBig(std::string text) {
  const size_t at = text.find(": Big");
  if (at == std::string::npos) return text;
  return withBig(text.replace(at, 5, ": Work/Demo/Big.demo__Bulb.gyml"));
}

std::string flow(const Effective& node) {
  if (node.kind == Effective::Kind::Value) return byml::printValue(node.written);
  const bool isList = node.kind == Effective::Kind::Buffer;
  std::string text;
  for (const Effective::Child& child : node.children) {
    text += lw::format("{}{}{}{}", text.empty() ? "" : ", ", child.key, isList ? "" : ": ",
                       flow(*child.node));
  }
  return isList ? "[" + text + "]" : "{" + text + "}";
}

}  // namespace

Lamps::Lamps(SchemaShape shape) {
  if (shape == SchemaShape::WithResolveTypes) {
    schema.add(readProjectFile("tests/param/lamp.schema.json"));
  } else if (shape == SchemaShape::Older) {
    schema.add(R"({"pp__PropEnumMap<Levels1,s32>": [["Dawn", "Noon", "Dusk"], 9]})");
    schema.add(kOlderSchema);
    schema.add(R"({"pp__PropAccessor<f32>": "f32",
                   "pp__PropAccessor<demo::Bulb::Tint>": ["White", "Red", "Blue", 1]})");
    schema.add(R"({"pp__TypedParamEnumMap<ByTime2,demo__Bulb>": ["Dawn", "Noon", "Dusk"]})");
  }
  put("Demo/Big.demo__Bulb.bgyml", "Watts: 100");
}

void Lamps::put(const std::string& path, std::string content) {
  contents_[path] = path.ends_with(".bgyml") ? withBig(std::move(content)) : std::move(content);
}

ParamFiles& Lamps::files() {
  text_.reset();
  return files_.emplace(project_.catalogue(), [this](const std::string& path) {
    const auto found = contents_.find(path);
    return found == contents_.end() ? HostFile()
                                    : HostFile{HostFile::State::Present, path, found->second};
  });
}

const ParamText& Lamps::edit(std::string text, const std::string& path) {
  return text_.emplace(files(), schema, ParamPath::split(path), withBig(std::move(text)));
}

const ParamText& Lamps::derive(const std::string& base, const std::string& child) {
  put(kBase, base.empty() ? "{}" : base);
  return edit(kFromBase + child);
}

param::Keys splitKeys(std::string_view keys) {
  param::Keys split;
  while (!keys.empty()) {
    split.emplace_back(keys.substr(0, keys.find('.')));
    keys.remove_prefix(std::min(split.back().size() + 1, keys.size()));
  }
  return split;
}

std::string valueAt(const ParamText& text, std::string_view keys) {
  const Effective* node = param::findByKeys(text.resolution().root(), splitKeys(keys));
  return node != nullptr ? flow(*node) : "absent";
}

std::string originAt(const ParamText& text, std::string_view keys) {
  const Effective* node = &text.resolution().root();
  param::Doubts doubts;
  for (const std::string& key : splitKeys(keys)) {
    const Effective::Child* child = node->find(key);
    if (child == nullptr) return "absent";
    doubts = doubts | child->doubts;
    node = child->node;
  }
  doubts = doubts | node->doubts;
  const std::string_view name =
      node->file != nullptr ? param::lastSegment(node->file->resource) : "default";
  return lw::format("{}{}{}", name.substr(0, name.find('.')), doubts.assumed ? " assumed" : "",
                    doubts.incomplete ? " incomplete" : "");
}

std::string messagesOf(const ParamText& text) {
  std::string messages;
  for (const param::Finding& finding : text.findings()) {
    messages += lw::format("{}: {}\n", severityName(finding.severity), finding.message);
  }
  return messages;
}

}  // namespace lw::test
