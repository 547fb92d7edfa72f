#include "api/json/finding.h"

#include "api/json/replies.h"

namespace lw::api {

Json toJson(const search::Hit& hit) {
  constexpr std::array kRoles = {"use", "parent", "entry", "definition"};
  Json json = toJson(std::vector<Found>{hit}).front();
  if (hit.kind) {
    json["kind"] = references::nounOf(*hit.kind);
    json["role"] = kRoles[static_cast<size_t>(hit.role)];
  }
  return json;
}

Json toJson(const Searched& searched) {
  return {{"hits", listOf(searched.hits, [](const search::Hit& hit) { return toJson(hit); })},
          {"warnings", toJson(searched.warnings)}};
}

Json toJson(const Renamed& renamed) {
  const auto describeFile = [](const Renamed::Written& file) -> Json {
    constexpr std::array kKinds = {"changed", "added", "removed"};
    return {{"path", file.path}, {"kind", kKinds[static_cast<size_t>(file.kind)]}};
  };
  return {{"changes", listOf(renamed.changes, [](const Change& one) { return toJson(one); })},
          {"files", listOf(renamed.files, describeFile)},
          {"warnings", toJson(renamed.warnings)}};
}

}  // namespace lw::api
