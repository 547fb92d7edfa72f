#include "features/combination.h"

#include "base/format.h"
#include "project/file_merge.h"

namespace lw {

std::optional<size_t> Settlement::sideOf(const Conflict& conflict, size_t index) const {
  if (const std::optional<size_t> side = index < choices.size() ? choices[index] : std::nullopt) {
    if (*side >= conflict.sides.size()) throw UsageError("a conflict has no such side");
    return side;
  }
  if (prefer == Prefer::Neither) return std::nullopt;
  return preferredSide(conflict, prefer == Prefer::Last);
}

OnMismatch Settlement::onMismatch() const {
  if (prefer == Prefer::Neither) return OnMismatch::Fail;
  return prefer == Prefer::First ? OnMismatch::KeepFile : OnMismatch::TakePatch;
}

Problems countRemovals(std::span<const Change> changes, std::span<const std::string> mods) {
  std::vector<std::vector<std::string>> removed(mods.size());
  for (const Change& change : changes) {
    if (change.kind == Change::Kind::Remove) removed[change.mod].push_back(shownPlace(change));
  }
  Problems warnings;
  for (size_t mod = 0; mod < mods.size(); ++mod) {
    if (removed[mod].size() < 2) continue;
    warnings.push_back({Severity::Warning, mods[mod],
                        lw::format("this removes {} things that the original has: {}",
                                   removed[mod].size(), joined(removed[mod], 3))});
  }
  return warnings;
}

}  // namespace lw
