// What the user of a page plays, with the line of each thing.

#include "api/json/plays.h"
#include "api/table/pages.h"

namespace lw::api {
namespace {

struct PagePlays {
  OfPage at;
  PlaysQuestion::Assignments now;
  PlaysQuestion::Assignments before;
  std::vector<std::string> loops;
};
LW_FIELDS(PagePlays, at, now, before, loops)

Json describeDials(const PlaysReport& report) {
  constexpr auto kKinds = xlink::words::list("float", "int", "bool", "name");
  Json list = Json::array();
  for (const xlink::Dial& dial : report.dials.all()) {
    list.push_back({{"property", xlink::describe(dial.property, report.store)},
                    {"name", report.store[dial.property.name]},
                    {"isSlot", dial.property.scope == xlink::Scope::ActionSlot},
                    {"kind", xlink::words::of(kKinds, dial.kind)},
                    {"values", dial.values}});
  }
  return list;
}

// The line on which each part starts.
xlink::Places linesOf(xlink::Places places, std::string_view text) {
  using enum xlink::PartKind;
  for (const auto kind : {Table, ActionTrigger, PropertyTrigger, AlwaysTrigger}) {
    LineFinder lines(text);
    for (uint32_t& place : places[kind]) place = lines.position(place).line;
  }
  return places;
}

Json playsOfPage(Session& session, const PagePlays& request) {
  using xlink::kDefinesPage;
  xlink::Pages& pages = pagesOf(session, request.at.document);
  const xlink::PageId page = pageOf(session, request.at);
  if (page == kDefinesPage || pages.summary(page).removed) throw Error("this is not a user");
  if (pages.summary(kDefinesPage).errors + pages.summary(page).errors > 0) throw xlink::HasErrors();
  const xlink::Format format = pages.format();
  const std::string text = pages.textOf(page);
  const xlink::ParsedUser parsed = xlink::parseUser(
      text, xlink::parseDefines(pages.textOf(kDefinesPage), pages.store(), format.encoding).defines,
      pages.store(), format.encoding);
  const PlaysReport report(parsed.user, format, pages.store(),
                           {.now = request.now, .before = request.before, .loops = request.loops});
  const xlink::Places lines = linesOf(parsed.source.places, text);

  Json causes = Json::array();
  for (const xlink::Cause& cause : report.plays.causes) {
    Json one = toJson(cause, report);
    Json steps = Json::array();
    for (const xlink::Step& step : cause.steps) {
      steps.push_back(toJson(step, report));
      steps.back().update(
          {{"line", lines[xlink::PartKind::Table][step.table]}, {"loops", step.loops}});
    }
    one.update({{"line", lines[cause.part.kind][cause.part.index]}, {"steps", std::move(steps)}});
    causes.push_back(std::move(one));
  }
  return Json{{"dials", describeDials(report)},
              {"causes", std::move(causes)},
              {"complete", report.plays.complete},
              {"refusals", report.refusals},
              {"warnings", report.warnings}};
}

}  // namespace

void addPlaysRequests(Table& table) { table.add("plays", playsOfPage); }

}  // namespace lw::api
