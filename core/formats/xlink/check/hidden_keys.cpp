#include "formats/xlink/check/hidden_keys.h"

#include "base/format.h"
#include "base/hash_map.h"

namespace lw::xlink {

Findings findHiddenKeys(const User& user, std::span<const uint32_t> sortedIndex,
                        const Store& store) {
  HashMap<StringId, size_t> positions;
  for (size_t i = 0; i < sortedIndex.size(); ++i) positions[user.tables[sortedIndex[i]].key] = i;
  if (positions.size() == sortedIndex.size()) return {};

  const std::vector<uint32_t> parents = findParents(user.tables);
  Findings findings;
  forEachChild(user.tables, kNone, [&](uint32_t root) {
    const StringId key = user.tables[root].key;
    size_t low = 0;
    size_t high = sortedIndex.size() - 1;
    size_t middle = high / 2;
    while (user.tables[sortedIndex[middle]].key != key) {
      if (middle < positions[key]) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
      middle = (low + high) / 2;
    }
    if (parents[sortedIndex[middle]] == kNone) return;
    findings.push_back(
        {Severity::Warning,
         {PartKind::Table, root},
         {},
         format("asked for {}, the game finds the nested call table {} instead", quoted(store[key]),
                hashText(user.tables[sortedIndex[middle]].guid))});
  });
  return findings;
}

}  // namespace lw::xlink
