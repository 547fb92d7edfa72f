// The calls that help with the text of a parameter file. Each has that text as its payload.

#include "formats/byml/yaml/printer.h"
#include "formats/xlink/words.h"
#include "param_state.h"
#include "positions.h"
#include "workspace/param_editing.h"
#include "workspace/param_report.h"

namespace lw::wasm {
namespace {

using param::Effective;

ParamText textOf(Call& call) {
  ParamState& state = ParamState::of(call);
  return {state.files(), state.schema(), ParamPath::split(call.text("path")), call.payload};
}

param::Keys keysOf(const Call& call) {
  param::Keys keys;
  for (const Json& key : call.request.at("keys")) keys.push_back(key.get<std::string>());
  return keys;
}

size_t offsetOf(const Call& call) {
  return Positions(call.payload).toBytes(call.request.value("offset", size_t{0}));
}

// Rows name files by their index in a list that grows as they are described.
class RowWriter {
 public:
  explicit RowWriter(const param::File& own) { indexOf(&own); }

  size_t indexOf(const param::File* file) {
    const auto [entry, isNew] = indices_.emplace(file, indices_.size());
    if (isNew) addObject(files, {{"path", file->name}, {"name", shortName(*file)}});
    return entry->second;
  }

  Json rowsOf(const Effective& parent, param::Doubts above) {
    Json rows = Json::array();
    for (size_t i = 0; i < parent.children.size(); ++i) {
      const Effective& node = *parent.children[i].node;
      const param::Doubts doubts = above | parent.children[i].doubts;
      Json row = object({{"key", parent.keyAt(i)},
                         {"type", describeType(node)},
                         {"value", valueOf(node)},
                         {"file", node.file != nullptr ? Json(indexOf(node.file)) : Json()}});
      if ((doubts | node.doubts).assumed) put(row, {{"assumed", true}});
      if ((doubts | node.doubts).incomplete) put(row, {{"incomplete", true}});
      if (node.ignored) put(row, {{"ignored", true}});
      if (param::isLink(node.written)) put(row, {{"link", node.written.string()}});
      if (!node.children.empty()) put(row, {{"rows", rowsOf(node, doubts)}});
      rows.push_back(std::move(row));
    }
    return rows;
  }

  Json files = Json::array();

 private:
  static std::string valueOf(const Effective& node) {
    if (node.kind == Effective::Kind::Value) return node.written ? printValue(node.written) : "";
    if (!node.children.empty()) return "";
    return node.kind == Effective::Kind::Buffer ? "[]" : "{}";
  }

  std::map<const void*, size_t> indices_;
};

Json describeFindings(const ParamText& text, RowWriter& writer) {
  Positions positions(text.file().text);
  Json list = Json::array();
  for (const param::Finding& finding : text.findings()) {
    list.push_back(positions.withRange(finding.file == &text.file() ? finding.span() : Span(),
                                       {{"severity", severityName(finding.severity)},
                                        {"message", finding.message},
                                        {"file", writer.indexOf(finding.file)}}));
    if (finding.fix) put(list.back(), {{"fix", *finding.fix}});
  }
  return list;
}

Json describeUser(const ParamText& text) {
  const std::optional<NamedUser> user = userNamedBy(text.resolution().root());
  if (!user) return nullptr;
  const bool isOwn = user->value->file == &text.file();
  return Positions(text.file().text)
      .withRange(isOwn ? text.file().parsed.placeOf(user->value->written).value : Span(),
                 {{"module", xlink::words::of(xlink::words::kModules, user->module)},
                  {"name", user->value->written.string()}});
}

Json inspect(Call& call) {
  const ParamText text = textOf(call);
  const Effective& root = text.resolution().root();
  RowWriter writer(text.file());
  Json ancestors = Json::array();
  for (const param::File* file : text.resolution().ancestors()) {
    ancestors.push_back(writer.indexOf(file));
  }
  const param::Doubts doubts = allDoubts(root);
  Json reply = object({{"class", root.className},
                       {"hasClass", root.type != nullptr},
                       {"assumed", doubts.assumed},
                       {"incomplete", doubts.incomplete},
                       {"user", describeUser(text)},
                       {"ancestors", std::move(ancestors)},
                       {"problems", describeFindings(text, writer)},
                       {"rows", writer.rowsOf(root, {})}});
  put(reply, {{"files", std::move(writer.files)}});
  return reply;
}

Json links(Call& call) {
  const param::File file =
      parseParamText("", ParamPath::split(call.text("path")).resource, call.payload);
  Positions positions(file.text);
  Json list = Json::array();
  for (const auto& [value, isParent] : param::linksIn(file)) {
    list.push_back(positions.withRange(file.parsed.placeOf(value).value,
                                       {{"reference", value.string()}, {"isParent", isParent}}));
  }
  return list;
}

Json follow(Call& call) {
  const std::optional<ParamPath> place =
      textOf(call).follow(call.text("reference"), call.request.value("isParent", false));
  return place ? Json(place->joined()) : Json();
}

Json origin(Call& call) {
  const ParamText text = textOf(call);
  const Effective* node = findByKeys(text.resolution().root(), keysOf(call));
  if (node == nullptr || node->file == nullptr) return nullptr;
  return object({{"path", node->file->name}, {"keys", keysInFile(*node)}});
}

Json range(Call& call) {
  const param::File file = parseParamText("", "", call.payload);
  const byml::Value value = param::findByKeys(file.root(), keysOf(call));
  if (!value) return nullptr;
  return Positions(file.text).withRange(param::Finding{.file = &file, .at = value}.span());
}

Json overrideValue(Call& call) {
  const auto [edit, value] = textOf(call).overrideValue(keysOf(call));
  const std::string edited = param::applied(call.payload, edit);
  return object({{"edit", Positions(call.payload).withRange(edit.span, {{"insert", edit.text}})},
                 {"value", Positions(edited).withRange(value)}});
}

Json hover(Call& call) {
  const ParamText text = textOf(call);
  const std::optional<param::Hover> found = hoverAt(text.resolution().root(), offsetOf(call));
  if (!found) return nullptr;
  return Positions(call.payload)
      .withRange(found->span, {{"title", found->title}, {"lines", found->lines}});
}

Json complete(Call& call) {
  const auto [word, options] = textOf(call).complete(offsetOf(call));
  Json list = Json::array();
  for (const param::Completion& option : options) {
    addObject(list, {{"label", option.label},
                     {"detail", option.detail},
                     {"text", option.text},
                     {"isKey", option.isKey}});
  }
  return Positions(call.payload).withRange(word, {{"options", std::move(list)}});
}

Json editActorRow(Call& call) {
  const auto module = call.text("module") == "ELink" ? xlink::Module::ELink : xlink::Module::SLink;
  const param::TextEdit edit =
      editActorInfo(call.payload, call.text("actor"), module, call.text("user"));
  return Positions(call.payload).withRange(edit.span, {{"insert", edit.text}});
}

const Commands kParamEditorCalls = {
    {"inspectParams", withFiles<inspect>},
    {"paramLinks", links},
    {"followParamLink", withFiles<follow>},
    {"paramOrigin", withFiles<origin>},
    {"paramRange", range},
    {"overrideParam", withFiles<overrideValue>},
    {"hoverParam", withFiles<hover>},
    {"completeParam", withFiles<complete>},
    {"editActorRow", editActorRow},
};

}  // namespace
}  // namespace lw::wasm
