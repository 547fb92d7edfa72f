#pragma once

#include "formats/xlink/words.h"
#include "workspace/plays_report.h"
#include "workspace/problem_json.h"

namespace lw {

inline std::string_view nameOf(xlink::Verdict verdict) {
  return xlink::words::of(xlink::words::list("yes", "maybe", "no"), verdict);
}

inline Json toJson(std::span<const xlink::Remark> remarks) {
  Json list = Json::array();
  for (const auto& [text, approximate] : remarks) {
    addObject(list, {{"text", text}, {"approximate", approximate}});
  }
  return list;
}

inline Json toJson(const xlink::PlayedValue& value, const xlink::Store& store) {
  Json one = object({{"name", store[value.name]},
                     {"text", value.text},
                     {"overwritten", value.overwritten},
                     {"approximate", value.approximate}});
  if (value.number) put(one, {{"value", *value.number}});
  if (value.random) {
    put(one, {{"min", value.random->least},
              {"max", value.random->greatest},
              {"mean", value.random->mean}});
  }
  return one;
}

inline Json toJson(const xlink::Step& step, const PlaysReport& report) {
  const xlink::CallTable& table = report.user.tables[step.table];
  Json one = object({{"depth", step.depth},
                     {"key", report.store[table.key]},
                     {"type", xlink::words::of(xlink::words::kBodies, table.body)},
                     {"condition", step.condition},
                     {"plays", nameOf(step.verdict)},
                     {"chance", step.chance},
                     {"observed", step.observed},
                     {"remarks", toJson(step.remarks)}});
  if (step.gain) put(one, {{"gain", *step.gain}});
  if (table.body != xlink::Body::Asset) return one;
  const auto describe = [&](const xlink::PlayedValue& value) {
    return toJson(value, report.store);
  };
  put(one, {{"asset", step.asset}, {"params", listOf(step.values, describe)}});
  return one;
}

inline Json toJson(std::span<const xlink::AssetTotal> totals) {
  Json list = Json::array();
  for (const auto& [asset, ways, chance, approximate] : totals) {
    addObject(list,
              {{"asset", asset}, {"ways", ways}, {"chance", chance}, {"approximate", approximate}});
  }
  return list;
}

// Without its steps.
inline Json toJson(const xlink::Cause& cause, const PlaysReport& report) {
  using xlink::words::list;
  Json one =
      object({{"kind", xlink::words::of(list("key", "action", "property", "always"), cause.kind)},
              {"title", report.titleOf(cause)},
              {"when", cause.when},
              {"fires", nameOf(cause.verdict)},
              {"remarks", toJson(cause.remarks)},
              {"assets", toJson(cause.assets)}});
  if (cause.kind != xlink::CauseKind::Action) return one;
  put(one, {{"moment", xlink::words::of(list("enter", "frames", "leave", "never"), cause.moment)}});
  if (cause.moment == xlink::Moment::Frames) put(one, {{"start", cause.start}});
  if (cause.end) put(one, {{"end", *cause.end}});
  return one;
}

}  // namespace lw
