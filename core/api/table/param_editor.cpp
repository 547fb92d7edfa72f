// Help with the text of a parameter file.

#include "api/table/param_requests.h"
#include "api/table/positions.h"
#include "features/params/param_editing.h"
#include "features/params/report.h"
#include "formats/byml/yaml/printer.h"
#include "formats/xlink/words.h"

namespace lw::api {
namespace {

using param::Effective;

// A text in the place of the file at `path`, and what a request may say about it.
struct InText {
  std::string path;
  std::string text;
  param::Keys keys;
  size_t offset = 0;
  std::string reference;
  bool isParent = false;
};
LW_FIELDS(InText, path, text, keys, offset, reference, isParent)

struct RowEdit {
  std::string text;
  std::string actor;
  std::string module;
  std::string user;
};
LW_FIELDS(RowEdit, text, actor, module, user)

ParamText textOf(Session& session, const InText& request) {
  return {session.params.supplied(), session.params.schema(), ParamPath::split(request.path),
          request.text};
}

size_t offsetOf(const InText& request) { return Positions(request.text).toBytes(request.offset); }

// Rows name files by their index in a list that grows as they are described.
class RowWriter {
 public:
  explicit RowWriter(const param::File& own) { indexOf(&own); }

  size_t indexOf(const param::File* file) {
    const auto [entry, isNew] = indices_.emplace(file, indices_.size());
    if (isNew) files.push_back({{"path", file->name}, {"name", shortName(*file)}});
    return entry->second;
  }

  Json rowsOf(const Effective& parent, param::Doubts above) {
    Json rows = Json::array();
    for (size_t i = 0; i < parent.children.size(); ++i) {
      const Effective& node = *parent.children[i].node;
      const param::Doubts doubts = above | parent.children[i].doubts;
      Json row = Json{{"key", parent.keyAt(i)},
                      {"type", describeType(node)},
                      {"value", valueOf(node)},
                      {"file", node.file != nullptr ? Json(indexOf(node.file)) : Json()}};
      if ((doubts | node.doubts).assumed) row.update({{"assumed", true}});
      if ((doubts | node.doubts).incomplete) row.update({{"incomplete", true}});
      if (node.ignored) row.update({{"ignored", true}});
      if (param::isLink(node.written)) row.update({{"link", node.written.string()}});
      if (!node.children.empty()) row.update({{"rows", rowsOf(node, doubts)}});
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
    if (finding.fix) list.back().update({{"fix", *finding.fix}});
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

Json inspectParam(Session& session, const InText& request) {
  const ParamText text = textOf(session, request);
  const Effective& root = text.resolution().root();
  RowWriter writer(text.file());
  Json ancestors = Json::array();
  for (const param::File* file : text.resolution().ancestors()) {
    ancestors.push_back(writer.indexOf(file));
  }
  const param::Doubts doubts = allDoubts(root);
  Json reply = Json{{"class", root.className},
                    {"hasClass", root.type != nullptr},
                    {"assumed", doubts.assumed},
                    {"incomplete", doubts.incomplete},
                    {"user", describeUser(text)},
                    {"ancestors", std::move(ancestors)},
                    {"problems", describeFindings(text, writer)},
                    {"rows", writer.rowsOf(root, {})}};
  reply.update({{"files", std::move(writer.files)}});
  return reply;
}

Json links(Session& /*session*/, const InText& request) {
  const param::File file =
      parseParamText("", ParamPath::split(request.path).resource, request.text);
  Positions positions(file.text);
  Json list = Json::array();
  for (const auto& [value, isParent] : param::linksIn(file)) {
    list.push_back(positions.withRange(file.parsed.placeOf(value).value,
                                       {{"reference", value.string()}, {"isParent", isParent}}));
  }
  return list;
}

Json follow(Session& session, const InText& request) {
  const std::optional<ParamPath> place =
      textOf(session, request).follow(request.reference, request.isParent);
  return place ? Json(place->joined()) : Json();
}

Json origin(Session& session, const InText& request) {
  const ParamText text = textOf(session, request);
  const Effective* node = findByKeys(text.resolution().root(), request.keys);
  if (node == nullptr || node->file == nullptr) return nullptr;
  return Json{{"path", node->file->name}, {"keys", keysInFile(*node)}};
}

Json range(Session& /*session*/, const InText& request) {
  const param::File file = parseParamText("", "", request.text);
  const byml::Value value = param::findByKeys(file.root(), request.keys);
  if (!value) return nullptr;
  return Positions(file.text).withRange(param::Finding{.file = &file, .at = value}.span());
}

Json overrideValue(Session& session, const InText& request) {
  const auto [edit, value] = textOf(session, request).overrideValue(request.keys);
  const std::string edited = byml::applied(request.text, edit);
  return Json{{"edit", Positions(request.text).withRange(edit.span, {{"insert", edit.text}})},
              {"value", Positions(edited).withRange(value)}};
}

Json hoverParam(Session& session, const InText& request) {
  const ParamText text = textOf(session, request);
  const std::optional<param::Hover> found = hoverAt(text.resolution().root(), offsetOf(request));
  if (!found) return nullptr;
  return Positions(request.text)
      .withRange(found->span, {{"title", found->title}, {"lines", found->lines}});
}

Json completeParam(Session& session, const InText& request) {
  const auto [word, options] = textOf(session, request).complete(offsetOf(request));
  Json list = Json::array();
  for (const param::Completion& option : options) {
    list.push_back({{"label", option.label},
                    {"detail", option.detail},
                    {"text", option.text},
                    {"isKey", option.isKey}});
  }
  return Positions(request.text).withRange(word, {{"options", std::move(list)}});
}

Json editActorRow(Session& /*session*/, const RowEdit& request) {
  const auto module = request.module == "ELink" ? xlink::Module::ELink : xlink::Module::SLink;
  const byml::TextEdit edit = editActorInfo(request.text, request.actor, module, request.user);
  return Positions(request.text).withRange(edit.span, {{"insert", edit.text}});
}

}  // namespace

void addParamEditorRequests(Table& table) {
  table.add("inspectParams", withFiles<InText, inspectParam>);
  table.add("paramLinks", links);
  table.add("followParamLink", withFiles<InText, follow>);
  table.add("paramOrigin", withFiles<InText, origin>);
  table.add("paramRange", range);
  table.add("overrideParam", withFiles<InText, overrideValue>);
  table.add("hoverParam", withFiles<InText, hoverParam>);
  table.add("completeParam", withFiles<InText, completeParam>);
  table.add("editActorRow", editActorRow);
}

}  // namespace lw::api
