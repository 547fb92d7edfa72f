// The calls of wasm/src/assist.ts.

#include "workspace/assist.h"

#include "call.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"
#include "positions.h"

namespace lw::wasm {
namespace {

namespace assist = xlink::assist;
namespace words = xlink::words;

constexpr auto kCompletionKinds =
    words::list("field", "parameter", "word", "property", "table", "name", "snippet");
constexpr auto kOutlineKinds = words::list("user", "section", "slot", "action", "property",
                                           "trigger", "asset", "container", "parameter");
constexpr auto kFieldTypes =
    words::list("int", "float", "bool", "string", "choice", "flags", "code");

// The number that a float's shortest spelling is, rather than 0.10000000149.
Json shortest(float value) { return Json::parse(xlink::shortFloatText(xlink::Float::of(value))); }

// The page that a call is about.
struct Asked {
  explicit Asked(Call& of)
      : call(of), page(of.document(), of.page()), positions(page.syntax().text()) {}

  size_t offset(const Json& units) { return positions.toBytes(std::max(units.get<int>(), 0)); }
  size_t offset() { return offset(call.request.at("offset")); }

  std::vector<size_t> offsets() {
    std::vector<size_t> all;
    for (const Json& units : call.request.at("offsets")) all.push_back(offset(units));
    return all;
  }

  Json range(Span span, JsonMembers more = {}) { return positions.withRange(span, more); }

  Call& call;
  PageAssist page;
  Positions positions;
};

Json describe(Outcome edited) {
  Json reveal;
  if (edited.reveal) {
    reveal = Positions(*edited.edits.front().text)
                 .withRange(*edited.reveal, {{"page", edited.edits.front().page}});
  }
  return object({{"edits", describeEdits(edited.edits)},
                 {"summary", edited.summary},
                 {"reveal", std::move(reveal)}});
}

Json describe(const assist::Options& options) {
  return listOf(options, [](const assist::Option& one) {
    return object(
        {{"value", one.value}, {"name", one.name}, {"help", one.help}, {"active", one.active}});
  });
}

Json describe(const std::vector<xlink::CurvePoint>& points) {
  return listOf(points, [](xlink::CurvePoint one) {
    return Json::array({shortest(one.x.value()), shortest(one.y.value())});
  });
}

Json describe(const assist::RandomPlot& plot) {
  return object({{"least", shortest(plot.summary.least)},
                 {"greatest", shortest(plot.summary.greatest)},
                 {"mean", plot.summary.mean},
                 {"chances", plot.chances}});
}

Json describe(const assist::CurvePlot& plot) {
  return object({{"property", plot.property},
                 {"points", describe(plot.points)},
                 {"line", describe(plot.line)}});
}

Json describe(const std::vector<assist::Field>& fields, Asked& asked) {
  return listOf(fields, [&](const assist::Field& field) {
    return object({{"id", field.id},
                   {"name", field.name},
                   {"type", words::of(kFieldTypes, field.type)},
                   {"value", field.value},
                   {"default", field.fallback},
                   {"help", field.help},
                   {"range", field.span ? asked.range(*field.span) : Json()},
                   {"varies", field.varies},
                   {"options", describe(field.options)},
                   {"members", describe(field.members, asked)},
                   {"random", field.random ? describe(*field.random) : Json()},
                   {"curve", field.curve ? describe(*field.curve) : Json()}});
  });
}

Json describe(const std::vector<assist::OutlineItem>& items, Asked& asked) {
  return listOf(items, [&](const assist::OutlineItem& item) {
    return asked.range(item.span, {{"kind", words::of(kOutlineKinds, item.kind)},
                                   {"title", item.title},
                                   {"detail", item.detail},
                                   {"heading", asked.range(item.heading)},
                                   {"depth", item.depth}});
  });
}

Json describe(const SearchHit& hit) {
  constexpr size_t kBefore = 80;
  constexpr size_t kAfter = 160;
  const std::string_view line = hit.line;
  const size_t at = hit.span.offset;
  size_t start = std::max(std::min(line.find_first_not_of(" \t"), at), at - std::min(at, kBefore));
  size_t end = std::min<size_t>(hit.span.end() + kAfter, line.size());
  while (start < at && isContinuationByte(line[start])) ++start;
  while (end < line.size() && isContinuationByte(line[end])) ++end;
  const size_t from = hit.lineStart + utf16Length(line.substr(0, at));
  return object({{"page", hit.page},
                 {"from", from},
                 {"to", from + utf16Length(line.substr(at, hit.span.length))},
                 {"line", hit.lineNumber},
                 {"preview", line.substr(start, end - start)},
                 {"previewFrom", utf16Length(line.substr(start, at - start))}});
}

Json complete(Asked& asked) {
  const assist::Completions found = asked.page.complete(asked.offset());
  if (found.options.empty()) return nullptr;
  Json options = listOf(found.options, [](const assist::Completion& one) {
    return object({{"label", one.label},
                   {"kind", words::of(kCompletionKinds, one.kind)},
                   {"detail", one.detail},
                   {"help", one.help},
                   {"text", one.text},
                   {"snippet", one.snippet}});
  });
  return asked.range(found.span, {{"options", std::move(options)}});
}

Json hover(Asked& asked) {
  const std::optional<assist::Hover> found = asked.page.hover(asked.offset());
  if (!found) return nullptr;
  return asked.range(
      found->span,
      {{"title", found->title}, {"help", found->help}, {"rows", describe(found->rows)}});
}

Json inspect(Asked& asked) {
  const std::optional<assist::Inspection> found = asked.page.inspect(asked.offset());
  if (!found) return nullptr;
  Json groups = listOf(found->groups, [&](const assist::FieldGroup& group) {
    Json color;
    if (!group.color.empty())
      color = object({{"ids", group.colorIds}, {"values", listOf(group.color, shortest)}});
    return object({{"title", group.title},
                   {"fields", describe(group.fields, asked)},
                   {"color", std::move(color)}});
  });
  const assist::OutlineItem& item = found->outline;
  return asked.range(item.span, {{"at", asked.positions.toUnits(item.heading.offset)},
                                 {"kind", words::of(kOutlineKinds, item.kind)},
                                 {"title", item.title},
                                 {"detail", item.detail},
                                 {"help", found->help},
                                 {"groups", std::move(groups)},
                                 {"current", found->current}});
}

Json setValues(Asked& asked) {
  std::vector<assist::FieldValue> values;
  for (const Json& one : asked.call.request.at("values")) {
    assist::FieldValue& added = values.emplace_back(assist::FieldValue{one.value("id", "")});
    if (!one.at("value").is_null()) added.value = one.value("value", "");
  }
  return describe(asked.page.setValues(asked.offset(), values));
}

Json definition(Asked& asked) {
  const auto found = asked.page.definition(asked.offset());
  if (!found) return nullptr;
  const std::string text = asked.call.document().text(found->first);
  return Positions(text).withRange(found->second, {{"page", found->first}});
}

Json references(Asked& asked) {
  const std::string_view text = asked.page.syntax().text();
  LineFinder lines(text);
  return listOf(assist::findReferences(asked.page.syntax(), asked.offset()), [&](Span span) {
    const size_t start = assist::lineStart(text, span.offset);
    return describe(SearchHit{asked.call.page(),
                              lines.position(start).line,
                              asked.positions.toUnits(start),
                              text.substr(start, assist::lineEnd(text, span.offset) - start),
                              {span.offset - static_cast<uint32_t>(start), span.length}});
  });
}

Json fixes(Asked& asked) {
  return listOf(asked.page.fixes(), [&](const assist::Fix& fix) {
    return asked.range(fix.problem.span, {{"message", fix.problem.message}, {"title", fix.title}});
  });
}

SearchQuery queryOf(const Call& call) {
  return {call.text("text"), call.request.value("matchCase", false),
          call.request.value("wholeWord", false),
          call.request.contains("page") ? std::optional(call.page()) : std::nullopt,
          call.request.value("field", "")};
}

Json search(Call& call) {
  const SearchResult found =
      call.document().search(queryOf(call), std::max(call.request.value("limit", 0), 0));
  return object({{"hits", listOf(found.hits, [](const SearchHit& hit) { return describe(hit); })},
                 {"total", found.total},
                 {"pages", found.pages.size()}});
}

template <Json (*Answer)(Asked&)>
Json onPage(Call& call) {
  Asked asked(call);
  return Answer(asked);
}

Json outline(Asked& a) { return describe(assist::outline(a.page.syntax()), a); }
Json breadcrumbs(Asked& a) { return describe(assist::breadcrumbs(a.page.syntax(), a.offset()), a); }
Json formatPage(Asked& a) { return describe(a.page.format()); }
Json applyFix(Asked& a) { return describe(a.page.applyFix(a.offset(), a.call.text("title"))); }
Json cloneUser(Asked& a) { return describe(a.page.cloneUser(a.call.text("name"))); }
Json renameUser(Asked& a) { return describe(a.page.renameUser(a.call.text("name"))); }
Json deleteUser(Asked& a) { return describe(a.page.deleteUser()); }
Json renameTable(Asked& a) { return describe(a.page.renameTable(a.offset(), a.call.text("key"))); }
Json duplicateTables(Asked& a) { return describe(a.page.duplicateTables(a.offsets())); }
Json deleteTables(Asked& a) { return describe(a.page.deleteTables(a.offsets())); }

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the lambdas are stored, not called
const Commands kAssistCalls = {
    {"complete", onPage<complete>},
    {"hover", onPage<hover>},
    {"inspect", onPage<inspect>},
    {"setValues", onPage<setValues>},
    {"outline", onPage<outline>},
    {"breadcrumbs", onPage<breadcrumbs>},
    {"definition", onPage<definition>},
    {"references", onPage<references>},
    {"format", onPage<formatPage>},
    {"fixes", onPage<fixes>},
    {"applyFix", onPage<applyFix>},
    {"cloneUser", onPage<cloneUser>},
    {"renameUser", onPage<renameUser>},
    {"deleteUser", onPage<deleteUser>},
    {"renameTable", onPage<renameTable>},
    {"duplicateTables", onPage<duplicateTables>},
    {"deleteTables", onPage<deleteTables>},
    {"search", search},
    {"prepareSearch", [](Call& c) -> Json { return c.document().prepareSearch(); }},
    {"replaceAll",
     [](Call& c) { return describe(replaceAll(c.document(), queryOf(c), c.text("replacement"))); }},
    {"newUser", [](Call& c) { return describe(newUser(c.document(), c.text("name"))); }},
    {"showOriginalProblems",
     [](Call& c) -> Json {
       c.document().showOriginalProblems(c.request.value("show", false));
       return nullptr;
     }},
};

}  // namespace
}  // namespace lw::wasm
