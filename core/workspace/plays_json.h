#pragma once

#include "workspace/plays_report.h"
#include "workspace/problem_json.h"
#include "xlink/words.h"

namespace lw {

inline std::string_view nameOf(xlink::Verdict verdict) {
  return xlink::words::of(xlink::words::list("yes", "maybe", "no"), verdict);
}

inline Json toJson(std::span<const xlink::Remark> remarks) {
  Json list = Json::array();
  for (const auto& [text, approximate] : remarks) {
    list.push_back({{"text", text}, {"approximate", approximate}});
  }
  return list;
}

inline Json toJson(const xlink::PlayedValue& value, const xlink::Store& store) {
  Json one = {{"name", store[value.name]},
              {"text", value.text},
              {"overwritten", value.overwritten},
              {"approximate", value.approximate}};
  if (value.number) one["value"] = *value.number;
  if (value.random) {
    one["min"] = value.random->least;
    one["max"] = value.random->greatest;
    one["mean"] = value.random->mean;
  }
  return one;
}

inline Json toJson(const xlink::Step& step, const PlaysReport& report) {
  const xlink::CallTable& table = report.user.tables[step.table];
  Json one = {{"depth", step.depth},
              {"key", report.store[table.key]},
              {"type", xlink::words::of(xlink::words::kBodies, table.body)},
              {"condition", step.condition},
              {"plays", nameOf(step.verdict)},
              {"chance", step.chance},
              {"observed", step.observed},
              {"remarks", toJson(step.remarks)}};
  if (step.gain) one["gain"] = *step.gain;
  if (table.body != xlink::Body::Asset) return one;
  one["asset"] = step.asset;
  Json& values = one["params"] = Json::array();
  for (const xlink::PlayedValue& value : step.values) values.push_back(toJson(value, report.store));
  return one;
}

// Without its steps.
inline Json toJson(const xlink::Cause& cause, const PlaysReport& report) {
  using xlink::words::list;
  Json one = {{"kind", xlink::words::of(list("key", "action", "property", "always"), cause.kind)},
              {"title", report.titleOf(cause)},
              {"when", cause.when},
              {"fires", nameOf(cause.verdict)},
              {"remarks", toJson(cause.remarks)}};
  if (cause.kind != xlink::CauseKind::Action) return one;
  one["moment"] = xlink::words::of(list("enter", "frames", "leave", "never"), cause.moment);
  if (cause.moment == xlink::Moment::Frames) one["start"] = cause.start;
  if (cause.end) one["end"] = *cause.end;
  return one;
}

}  // namespace lw
