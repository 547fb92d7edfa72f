#include "formats/byml/edit/list_edits.h"

#include <algorithm>
#include <numeric>

#include "base/longest_run.h"
#include "formats/byml/edit/comparison.h"

namespace lw::byml::edit {

ListEdits::ListEdits(Value from, Value to, const TableRule& rule, const ListKey& key)
    : isMoved(to.size()) {
  if (from.size() == to.size() && isListOfSlots(from, rule)) {
    inNew.resize(from.size());
    std::iota(inNew.begin(), inNew.end(), 0U);
  } else {
    inNew = matchChildren(from, to, rule, key);
  }
  inOld = invertMatches(inNew, to.size());
  if (!hasOrder(from, rule)) return;
  std::vector<uint32_t> kept = inNew;
  std::erase(kept, kUnmatched);
  if (std::ranges::is_sorted(kept)) return;
  for (const uint32_t index : kept) isMoved[index] = true;
  for (const size_t staying : longestRisingRun(kept)) isMoved[kept[staying]] = false;
}

bool isOtherItem(Value from, Value to, bool listIsAsLong) {
  const size_t shared = countShared(from, to);
  if (!listIsAsLong) return 2 * shared < std::max(from.size(), to.size());
  if (shared != 0 || from.type() == Type::Array) return false;
  for (const Value child : from) {
    if (isOneValue(child)) return from.size() > 1 || to.size() != 1 || !to.find(child.key());
  }
  return false;
}

}  // namespace lw::byml::edit
