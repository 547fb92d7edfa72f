#include "formats/xlink/binary/former_file.h"

#include <algorithm>

namespace lw::xlink {
namespace {

// Stored sets name their parameters by position, so they outlive only additions at the end.
bool extends(std::span<const Param> now, std::span<const Param> before) {
  return now.size() >= before.size() &&
         std::ranges::equal(now.first(before.size()), before, [](const Param& a, const Param& b) {
           return a.name == b.name && a.kind == b.kind;
         });
}

}  // namespace

FormerFile::FormerFile(const Baseline* baseline, const Format& target, const ParamDefines& defines)
    : baseline_(baseline) {
  if (baseline == nullptr) return;
  const ParamDefines& before = baseline->database.defines;
  const bool sameGeneration = baseline->format.generation == target.generation;
  sameLayout_ = sameGeneration && baseline->format.order == target.order;
  keepsStrings_ = baseline->format.encoding == target.encoding;
  const bool loads = std::ranges::none_of(
      baseline->pools.conditions,
      [&](const StoredCondition& stored) { return hangsLoader(stored, target.generation); });
  keepsPools_ = sameGeneration && keepsStrings_ && loads && extends(defines.user, before.user) &&
                extends(defines.asset, before.asset) && extends(defines.trigger, before.trigger);
}

}  // namespace lw::xlink
