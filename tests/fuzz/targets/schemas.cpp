// Schemas, and the parameter files that are resolved by them.

#include "features/params/param_editing.h"
#include "features/params/report.h"
#include "fuzz/targets/readers.h"
#include "support/shared_files.h"
#include "support/studio.h"

namespace lw::test::fuzz {
namespace {

constexpr std::string_view kNextPart = "\n===\n";

std::vector<std::string> splitParts(std::string_view text) {
  std::vector<std::string> parts;
  for (size_t end = 0; end != std::string_view::npos;) {
    end = text.find(kNextPart);
    parts.emplace_back(text.substr(0, end));
    if (end != std::string_view::npos) text.remove_prefix(end + kNextPart.size());
  }
  return parts;
}

void tryResolving(const param::Schema& schema, const std::string& child, const Bytes& parent) {
  const Studio studio;
  ParamFiles files(studio.catalogue(), [&](const std::string& path) {
    return path.ends_with(".bgyml") ? HostFile{HostFile::State::Present, path, parent} : HostFile();
  });
  std::optional<ParamText> text;
  try {
    text.emplace(files, schema, ParamPath::split("Demo/Child.demo__Lamp.bgyml"), child);
  } catch (const Error&) {
    return;
  } catch (const archive::MissingDictionary&) {
    return;
  }
  toProblems(text->findings());
  unlessRefused([&] { return text->complete(child.size()); });
  if (countErrors(text->file().parsed.diagnostics) > 0) return;
  const std::string printed = printResolution(text->resolution());
  require(countErrors(byml::parseYaml(printed).diagnostics) == 0, "this is YAML:\n" + printed);
  for (const param::Effective::Child& entry : text->resolution().root().children) {
    if (entry.node->file == &text->file()) continue;
    unlessRefused([&] { return text->overrideValue({std::string(entry.key)}); });
    break;
  }
}

}  // namespace

void trySchema(ByteView input) {
  if (findInvalidUtf8(input)) return;
  std::vector<std::string> parts = splitParts(input);
  parts.resize(std::max<size_t>(parts.size(), 3), "{}");
  param::Schema schema;
  for (const std::string& part : std::span(parts).first(parts.size() - 2)) {
    const size_t before = schema.classes().size();
    try {
      addToSchema(schema, {"schema.json", part});
    } catch (const InvalidFile&) {
      require(schema.classes().size() == before, "a refused schema changes nothing");
    }
  }
  tryResolving(schema, parts[parts.size() - 2], parts.back());
}

Seeds schemaSeeds() {
  const std::string files = R"(
===
$parent: Work/Demo/Base.demo__Lamp.gyml
Steps1: [3]
Main: {$type: demo__NeonBulb, Gas: Argon}
Named2: {A: {Tint: Red}}
Levels1: {Noon: 2}
===
Range: 2.0
Steps1: [1, 2]
Main: {Watts: 60}
Named2: {A: {Watts: 5}})";
  std::string compact = readProjectFile("tests/param/lamp.schema.json");
  std::erase_if(compact, [](char byte) { return byte == '\n'; });
  for (size_t at = 0; (at = compact.find("  ", at)) != std::string::npos;) compact.erase(at, 2);
  return {compact + files,
          R"({"demo__Lamp": {"Props": {"Range": {"Type": "f32", "Value": NaN}},
"Embeds": {"Main": {"Type": "demo__Lamp"}}, "Composites": {}}})" +
              files,
          R"({"pp__PropEnumMap<Levels1,s32>": [["Dawn", "Noon"], 9]}
===
{"pp__PropAccessor<f32>": "f32", "pp__PropAccessor<demo::Lamp::Tint>": ["White", "Red", 1]}
===
{"demo__Lamp": {"Base": "pp::TypedParam::sTypeInfo", "Embeds": {},
"Props": {"Tint": {"Type": "Tint", "Value": "White"}},
"Composites": {"Steps1": {"Type": "pp__PropBuffer<s32>"},
"Levels1": {"Type": "pp__PropEnumMap<Levels1,s32>"},
"Named2": {"Type": "pp__TypedParamMap<demo__Lamp>"}}}})" +
              files};
}

}  // namespace lw::test::fuzz
