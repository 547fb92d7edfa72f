#pragma once

#include "api/json/json.h"
#include "features/plays_report.h"
#include "formats/xlink/words.h"

namespace lw::api {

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
  Json one = Json{{"name", store[value.name]},
                  {"text", value.text},
                  {"overwritten", value.overwritten},
                  {"approximate", value.approximate}};
  if (value.number) one.update({{"value", *value.number}});
  if (value.random) {
    one.update({{"min", value.random->least},
                {"max", value.random->greatest},
                {"mean", value.random->mean}});
  }
  return one;
}

inline Json toJson(const xlink::Step& step, const PlaysReport& report) {
  const xlink::CallTable& table = report.user.tables[step.table];
  Json one = Json{{"depth", step.depth},
                  {"key", report.store[table.key]},
                  {"type", xlink::words::of(xlink::words::kBodies, table.body)},
                  {"condition", step.condition},
                  {"plays", nameOf(step.verdict)},
                  {"chance", step.chance},
                  {"observed", step.observed},
                  {"remarks", toJson(step.remarks)}};
  if (step.gain) one.update({{"gain", *step.gain}});
  if (table.body != xlink::Body::Asset) return one;
  const auto describe = [&](const xlink::PlayedValue& value) {
    return toJson(value, report.store);
  };
  one.update({{"asset", step.asset}, {"params", listOf(step.values, describe)}});
  return one;
}

inline Json toJson(std::span<const xlink::AssetTotal> totals) {
  Json list = Json::array();
  for (const auto& [asset, ways, chance, approximate] : totals) {
    list.push_back(
        {{"asset", asset}, {"ways", ways}, {"chance", chance}, {"approximate", approximate}});
  }
  return list;
}

// Without its steps.
inline Json toJson(const xlink::Cause& cause, const PlaysReport& report) {
  using xlink::words::list;
  Json one =
      Json{{"kind", xlink::words::of(list("key", "action", "property", "always"), cause.kind)},
           {"title", report.titleOf(cause)},
           {"when", cause.when},
           {"fires", nameOf(cause.verdict)},
           {"remarks", toJson(cause.remarks)},
           {"assets", toJson(cause.assets)}};
  if (cause.kind != xlink::CauseKind::Action) return one;
  one.update(
      {{"moment", xlink::words::of(list("enter", "frames", "leave", "never"), cause.moment)}});
  if (cause.moment == xlink::Moment::Frames) one.update({{"start", cause.start}});
  if (cause.end) one.update({{"end", *cause.end}});
  return one;
}

}  // namespace lw::api
