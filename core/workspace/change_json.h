#pragma once

#include "features/sizes/size_update.h"
#include "formats/xlink/edit/merge.h"
#include "formats/xlink/words.h"
#include "workspace/problem_json.h"

namespace lw {

inline Json toJson(const Change& change) {
  constexpr auto kKinds = xlink::words::list("set", "add", "remove", "move", "rename");
  return object({{"kind", xlink::words::of(kKinds, change.kind)},
                 {"path", change.path},
                 {"before", change.before},
                 {"after", change.after}});
}

inline Json toJson(const std::vector<Conflict>& conflicts) {
  Json list = Json::array();
  for (const Conflict& conflict : conflicts) {
    Json sides = Json::array();
    for (const auto& [mods, changes] : conflict.sides)
      addObject(sides, {{"mods", mods}, {"changes", changes}});
    addObject(list, {{"path", conflict.path}, {"reason", conflict.reason}, {"sides", sides}});
  }
  return list;
}

inline Json toJson(const SizeUpdate& update) {
  Json entries = Json::array();
  for (const SizeUpdate::Entry& entry : update.entries()) {
    addObject(entries, {{"name", entry.name},
                        {"before", entry.before},
                        {"needed", entry.needed},
                        {"raised", entry.raised}});
  }
  Json skipped = Json::array();
  for (const auto& [path, reason] : update.skipped())
    addObject(skipped, {{"path", path}, {"reason", reason}});
  Json removed = Json::array();
  for (const auto& [name, before] : update.removed())
    addObject(removed, {{"name", name}, {"before", before}});
  return object({{"entries", entries},
                 {"removed", removed},
                 {"skipped", skipped},
                 {"warnings", toJson(update.warnings())}});
}

}  // namespace lw
