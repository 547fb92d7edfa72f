// The call behind the "What plays" view.

#include "call.h"
#include "workspace/plays_json.h"

namespace lw::wasm {
namespace {

PlaysQuestion::Assignments assignments(const Json& request, const char* key) {
  PlaysQuestion::Assignments all;
  for (const Json& pair : request.at(key)) {
    all.emplace_back(pair.at(0).get<std::string>(), pair.at(1).get<std::string>());
  }
  return all;
}

Json describeDials(const PlaysReport& report) {
  constexpr auto kKinds = xlink::words::list("float", "int", "bool", "name");
  Json list = Json::array();
  for (const xlink::Dial& dial : report.dials.all()) {
    addObject(list, {{"property", describe(dial.property, report.store)},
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

Json plays(Call& call) {
  Document& document = call.document();
  const PageId page = call.page();
  if (page == kDefinesPage || document.summary(page).removed) throw Error("this is not a user");
  if (document.summary(kDefinesPage).errors + document.summary(page).errors > 0) throw HasErrors();
  const xlink::Format format = document.format();
  const std::string text = document.text(page);
  const xlink::ParsedUser parsed = xlink::parseUser(
      text,
      xlink::parseDefines(document.text(kDefinesPage), document.store(), format.encoding).defines,
      document.store(), format.encoding);
  const PlaysReport report(parsed.user, format, document.store(),
                           {.now = assignments(call.request, "now"),
                            .before = assignments(call.request, "before"),
                            .loops = call.request.at("loops")});
  const xlink::Places lines = linesOf(parsed.source.places, text);

  Json causes = Json::array();
  for (const xlink::Cause& cause : report.plays.causes) {
    Json one = toJson(cause, report);
    Json steps = Json::array();
    for (const xlink::Step& step : cause.steps) {
      steps.push_back(toJson(step, report));
      put(steps.back(),
          {{"line", lines[xlink::PartKind::Table][step.table]}, {"loops", step.loops}});
    }
    put(one, {{"line", lines[cause.part.kind][cause.part.index]}, {"steps", std::move(steps)}});
    causes.push_back(std::move(one));
  }
  return object({{"dials", describeDials(report)},
                 {"causes", std::move(causes)},
                 {"complete", report.plays.complete},
                 {"refusals", report.refusals},
                 {"warnings", report.warnings}});
}

const Commands kPlaysCalls = {{"plays", plays}};

}  // namespace
}  // namespace lw::wasm
