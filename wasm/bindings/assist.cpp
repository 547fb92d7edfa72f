// The calls of wasm/src/assist.ts.

#include "workspace/assist.h"

#include "call.h"
#include "positions.h"
#include "xlink/text/literals.h"
#include "xlink/words.h"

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

// Builds an object with far less code than nlohmann's initializer lists make.
class Object {
 public:
  explicit Object(Json start = {}) : json_(std::move(start)) {}

  [[gnu::noinline]] Object& text(const char* key, std::string_view value) {
    return json(key, value);
  }
  [[gnu::noinline]] Object& flag(const char* key, bool value) { return json(key, value); }
  [[gnu::noinline]] Object& count(const char* key, size_t value) { return json(key, value); }
  [[gnu::noinline]] Object& real(const char* key, double value) { return json(key, value); }
  [[gnu::noinline]] Object& maybe(const char* key, const std::optional<std::string>& value) {
    return json(key, value ? Json(*value) : Json());
  }
  [[gnu::noinline]] Object& json(const char* key, Json value) {
    json_[key] = std::move(value);
    return *this;
  }
  Json take() { return std::move(json_); }

 private:
  Json json_;
};

template <typename Items, typename Describe>
Json listOf(const Items& items, Describe describe) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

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

  Object range(Span span) { return Object(positions.withRange(span)); }

  Call& call;
  PageAssist page;
  Positions positions;
};

Json describe(Outcome edited) {
  Json reveal;
  if (edited.reveal) {
    reveal = Positions(*edited.edits.front().text).withRange(*edited.reveal);
    reveal["page"] = edited.edits.front().page;
  }
  return Object()
      .json("edits", describeEdits(edited.edits))
      .text("summary", edited.summary)
      .json("reveal", std::move(reveal))
      .take();
}

Json describe(const assist::Options& options) {
  return listOf(options, [](const assist::Option& one) {
    return Object()
        .text("value", one.value)
        .text("name", one.name)
        .text("help", one.help)
        .flag("active", one.active)
        .take();
  });
}

Json describe(const std::vector<xlink::CurvePoint>& points) {
  return listOf(points, [](xlink::CurvePoint one) {
    return Json::array({shortest(one.x.value()), shortest(one.y.value())});
  });
}

Json describe(const assist::RandomPlot& plot) {
  return Object()
      .json("least", shortest(plot.summary.least))
      .json("greatest", shortest(plot.summary.greatest))
      .real("mean", plot.summary.mean)
      .json("chances", plot.chances)
      .take();
}

Json describe(const assist::CurvePlot& plot) {
  return Object()
      .text("property", plot.property)
      .json("points", describe(plot.points))
      .json("line", describe(plot.line))
      .take();
}

Json describe(const std::vector<assist::Field>& fields, Asked& asked) {
  return listOf(fields, [&](const assist::Field& field) {
    return Object()
        .text("id", field.id)
        .text("name", field.name)
        .text("type", words::of(kFieldTypes, field.type))
        .maybe("value", field.value)
        .maybe("default", field.fallback)
        .text("help", field.help)
        .json("range", field.span ? asked.range(*field.span).take() : Json())
        .flag("varies", field.varies)
        .json("options", describe(field.options))
        .json("members", describe(field.members, asked))
        .json("random", field.random ? describe(*field.random) : Json())
        .json("curve", field.curve ? describe(*field.curve) : Json())
        .take();
  });
}

Object describe(const assist::OutlineItem& item, Asked& asked) {
  Json heading = asked.range(item.heading).take();
  return std::move(asked.range(item.span)
                       .text("kind", words::of(kOutlineKinds, item.kind))
                       .text("title", item.title)
                       .text("detail", item.detail)
                       .json("heading", std::move(heading))
                       .count("depth", item.depth));
}

Json describe(const std::vector<assist::OutlineItem>& items, Asked& asked) {
  return listOf(items,
                [&](const assist::OutlineItem& item) { return describe(item, asked).take(); });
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
  return Object()
      .count("page", hit.page)
      .count("from", from)
      .count("to", from + utf16Length(line.substr(at, hit.span.length)))
      .count("line", hit.lineNumber)
      .text("preview", line.substr(start, end - start))
      .count("previewFrom", utf16Length(line.substr(start, at - start)))
      .take();
}

Json complete(Asked& asked) {
  const assist::Completions found = asked.page.complete(asked.offset());
  if (found.options.empty()) return nullptr;
  Json options = listOf(found.options, [](const assist::Completion& one) {
    return Object()
        .text("label", one.label)
        .text("kind", words::of(kCompletionKinds, one.kind))
        .text("detail", one.detail)
        .text("help", one.help)
        .text("text", one.text)
        .flag("snippet", one.snippet)
        .take();
  });
  return asked.range(found.span).json("options", std::move(options)).take();
}

Json hover(Asked& asked) {
  const std::optional<assist::Hover> found = asked.page.hover(asked.offset());
  if (!found) return nullptr;
  return asked.range(found->span)
      .text("title", found->title)
      .text("help", found->help)
      .json("rows", describe(found->rows))
      .take();
}

Json inspect(Asked& asked) {
  const std::optional<assist::Inspection> found = asked.page.inspect(asked.offset());
  if (!found) return nullptr;
  Json groups = listOf(found->groups, [&](const assist::FieldGroup& group) {
    Json color;
    if (!group.color.empty())
      color =
          Object().json("ids", group.colorIds).json("values", listOf(group.color, shortest)).take();
    return Object()
        .text("title", group.title)
        .json("fields", describe(group.fields, asked))
        .json("color", std::move(color))
        .take();
  });
  const assist::OutlineItem& item = found->outline;
  return asked.range(item.span)
      .count("at", asked.positions.toUnits(item.heading.offset))
      .text("kind", words::of(kOutlineKinds, item.kind))
      .text("title", item.title)
      .text("detail", item.detail)
      .text("help", found->help)
      .json("groups", std::move(groups))
      .maybe("current", found->current)
      .take();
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
  return Object(Positions(text).withRange(found->second)).count("page", found->first).take();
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
    return asked.range(fix.problem.span)
        .text("message", fix.problem.message)
        .text("title", fix.title)
        .take();
  });
}

SearchQuery queryOf(const Call& call) {
  return {call.text("text"), call.request.value("matchCase", false),
          call.request.value("wholeWord", false),
          call.request.contains("page") ? std::optional(call.page()) : std::nullopt};
}

Json search(Call& call) {
  const SearchResult found =
      call.document().search(queryOf(call), std::max(call.request.value("limit", 0), 0));
  return Object()
      .json("hits", listOf(found.hits, [](const SearchHit& hit) { return describe(hit); }))
      .count("total", found.total)
      .count("pages", found.pages.size())
      .take();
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
