// What an editor asks about a page, and the commands that it offers.

#include "formats/xlink/pages/page_assist.h"

#include "api/table/pages.h"
#include "api/table/positions.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::api {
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

using xlink::Outcome;
using xlink::SearchHit;

struct Setting {
  std::string id;
  std::optional<std::string> value;
};
LW_FIELDS(Setting, id, value)

struct SetValues {
  OfPage at;
  std::vector<Setting> values;
};
LW_FIELDS(SetValues, at, values)

struct PageSearch {
  DocumentId document = 0;
  std::string text;
  bool matchCase = false;
  bool wholeWord = false;
  std::optional<int64_t> page;
  std::string field;
  int limit = 0;
  std::string replacement;
};
LW_FIELDS(PageSearch, document, text, matchCase, wholeWord, page, field, limit, replacement)

struct Show {
  DocumentId document = 0;
  bool show = false;
};
LW_FIELDS(Show, document, show)

// The page that a request is about.
struct Asked {
  Asked(Session& session, const OfPage& of)
      : request(of),
        pages(pagesOf(session, of.document)),
        id(pageOf(session, of)),
        page(pages, id),
        positions(page.syntax().text()) {}

  size_t offset(int units) { return positions.toBytes(std::max(units, 0)); }
  size_t offset() { return offset(request.offset); }

  std::vector<size_t> offsets() {
    std::vector<size_t> all;
    all.reserve(request.offsets.size());
    for (const int units : request.offsets) all.push_back(offset(units));
    return all;
  }

  Json range(Span span, Json more = Json::object()) {
    return positions.withRange(span, std::move(more));
  }

  const OfPage& request;
  xlink::Pages& pages;
  xlink::PageId id;
  xlink::PageAssist page;
  Positions positions;
};

Json describe(Outcome edited) {
  Json reveal;
  if (edited.reveal) {
    reveal = Positions(*edited.edits.front().text)
                 .withRange(*edited.reveal, {{"page", edited.edits.front().page}});
  }
  return Json{
      {"edits", toJson(edited.edits)}, {"summary", edited.summary}, {"reveal", std::move(reveal)}};
}

Json describe(const assist::Options& options) {
  return listOf(options, [](const assist::Option& one) {
    return Json{
        {"value", one.value}, {"name", one.name}, {"help", one.help}, {"active", one.active}};
  });
}

Json describe(const std::vector<xlink::CurvePoint>& points) {
  return listOf(points, [](xlink::CurvePoint one) {
    return Json::array({shortest(one.x.value()), shortest(one.y.value())});
  });
}

Json describe(const assist::RandomPlot& plot) {
  return Json{{"least", shortest(plot.summary.least)},
              {"greatest", shortest(plot.summary.greatest)},
              {"mean", plot.summary.mean},
              {"chances", plot.chances}};
}

Json describe(const assist::CurvePlot& plot) {
  return Json{{"property", plot.property},
              {"points", describe(plot.points)},
              {"line", describe(plot.line)}};
}

Json describe(const std::vector<assist::Field>& fields, Asked& asked) {
  return listOf(fields, [&](const assist::Field& field) {
    return Json{{"id", field.id},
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
                {"curve", field.curve ? describe(*field.curve) : Json()}};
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
  return Json{{"page", hit.page},
              {"from", from},
              {"to", from + utf16Length(line.substr(at, hit.span.length))},
              {"line", hit.lineNumber},
              {"preview", line.substr(start, end - start)},
              {"previewFrom", utf16Length(line.substr(start, at - start))}};
}

Json complete(Asked& asked) {
  const assist::Completions found = asked.page.complete(asked.offset());
  if (found.options.empty()) return nullptr;
  Json options = listOf(found.options, [](const assist::Completion& one) {
    return Json{{"label", one.label},   {"kind", words::of(kCompletionKinds, one.kind)},
                {"detail", one.detail}, {"help", one.help},
                {"text", one.text},     {"snippet", one.snippet}};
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
      color = Json{{"ids", group.colorIds}, {"values", listOf(group.color, shortest)}};
    return Json{{"title", group.title},
                {"fields", describe(group.fields, asked)},
                {"color", std::move(color)}};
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

Json setValues(Session& session, const SetValues& request) {
  Asked asked(session, request.at);
  std::vector<assist::FieldValue> values;
  values.reserve(request.values.size());
  for (const auto& [id, value] : request.values) values.push_back({id, value});
  return describe(asked.page.setValues(asked.offset(), values));
}

Json definition(Asked& asked) {
  const auto found = asked.page.definition(asked.offset());
  if (!found) return nullptr;
  const std::string text = asked.pages.textOf(found->first);
  return Positions(text).withRange(found->second, {{"page", found->first}});
}

Json references(Asked& asked) {
  const std::string_view text = asked.page.syntax().text();
  LineFinder lines(text);
  return listOf(assist::findReferences(asked.page.syntax(), asked.offset()), [&](Span span) {
    const size_t start = assist::lineStart(text, span.offset);
    return describe(SearchHit{asked.id,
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

xlink::SearchQuery queryOf(Session& session, const PageSearch& request) {
  xlink::SearchQuery query = {
      request.text, request.matchCase, request.wholeWord, {}, request.field};
  if (request.page) query.page = pageOf(session, {request.document, *request.page});
  return query;
}

Json replaceEverywhere(Session& session, const PageSearch& request) {
  return describe(replaceAll(pagesOf(session, request.document), queryOf(session, request),
                             request.replacement));
}

bool prepareSearch(Session& session, OfDocument request) {
  return pagesOf(session, request.document).prepareSearch();
}

Json addUser(Session& session, const OfPage& request) {
  return describe(newUser(pagesOf(session, request.document), request.name));
}

Nothing showOriginalProblems(Session& session, Show request) {
  pagesOf(session, request.document).showOriginalProblems(request.show);
  return {};
}

Json search(Session& session, const PageSearch& request) {
  const xlink::SearchResult found =
      pagesOf(session, request.document)
          .search(queryOf(session, request), std::max(request.limit, 0));
  return Json{{"hits", listOf(found.hits, [](const SearchHit& hit) { return describe(hit); })},
              {"total", found.total},
              {"pages", found.pages.size()}};
}

template <Json (*Answer)(Asked&)>
Json onPage(Session& session, const OfPage& request) {
  Asked asked(session, request);
  return Answer(asked);
}

Json outline(Asked& a) { return describe(assist::outline(a.page.syntax()), a); }
Json formatPage(Asked& a) { return describe(a.page.format()); }
Json applyFix(Asked& a) { return describe(a.page.applyFix(a.offset(), a.request.name)); }
Json cloneUser(Asked& a) { return describe(a.page.cloneUser(a.request.name)); }
Json renameUser(Asked& a) { return describe(a.page.renameUser(a.request.name)); }
Json deleteUser(Asked& a) { return describe(a.page.deleteUser()); }
Json renameTable(Asked& a) { return describe(a.page.renameTable(a.offset(), a.request.name)); }
Json duplicateTables(Asked& a) { return describe(a.page.duplicateTables(a.offsets())); }
Json deleteTables(Asked& a) { return describe(a.page.deleteTables(a.offsets())); }

}  // namespace

void addAssistRequests(Table& table) {
  table.add("complete", onPage<complete>);
  table.add("hover", onPage<hover>);
  table.add("inspect", onPage<inspect>);
  table.add("outline", onPage<outline>);
  table.add("definition", onPage<definition>);
  table.add("references", onPage<references>);
  table.add("format", onPage<formatPage>);
  table.add("fixes", onPage<fixes>);
  table.add("applyFix", onPage<applyFix>);
  table.add("cloneUser", onPage<cloneUser>);
  table.add("renameUser", onPage<renameUser>);
  table.add("deleteUser", onPage<deleteUser>);
  table.add("renameTable", onPage<renameTable>);
  table.add("duplicateTables", onPage<duplicateTables>);
  table.add("deleteTables", onPage<deleteTables>);
  table.add("setValues", setValues);
  table.add("search", search);
  table.add("prepareSearch", prepareSearch);
  table.add("replaceAll", replaceEverywhere);
  table.add("newUser", addUser);
  table.add("showOriginalProblems", showOriginalProblems);
}

}  // namespace lw::api
