// Numbers a user's call tables, and sorts their keys.

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/binary/write_context.h"

namespace lw::xlink {
namespace {

// Nintendo's rule: siblings take the next free numbers, then each is expanded in turn.
void expand(std::span<const CallTable> tables, uint32_t parent, std::vector<uint32_t>& byNumber) {
  forEachChild(tables, parent, [&](uint32_t child) { byNumber.push_back(child); });
  forEachChild(tables, parent, [&](uint32_t child) {
    if (tables[child].descendants > 0) expand(tables, child, byNumber);
  });
}

// The entries of a sorted index that share the key of the one at `at`.
struct Run {
  Run(std::span<const uint32_t> sorted, std::span<const CallTable> tables, size_t at)
      : begin(at), end(at) {
    const StringId key = tables[sorted[at]].key;
    while (begin > 0 && tables[sorted[begin - 1]].key == key) --begin;
    while (end < sorted.size() && tables[sorted[end]].key == key) ++end;
  }

  // Where the game's bisection first lands in the run, and stops.
  size_t stopIn(size_t count) const {
    size_t low = 0;
    size_t high = count - 1;
    while (true) {
      const size_t middle = (low + high) / 2;
      if (middle >= begin && middle < end) return middle;
      if (middle < begin) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
  }

  size_t begin;
  size_t end;
};

class KeySorter {
 public:
  KeySorter(const User& user, const FormerUser& former, TableOrder& order)
      : tables_(user.tables),
        former_(former),
        order_(order),
        formerPosition_(tables_.size(), kNone) {
    const std::vector<uint32_t>& before = former.stored.sortedIndex;
    for (uint32_t i = 0; i < before.size(); ++i) {
      const uint32_t table = order.currentOf[before[i]];
      if (table != kNone && tables_[table].key == former.user.tables[before[i]].key) {
        formerPosition_[table] = i;
      }
    }
  }

  // Equal keys keep their former order, with new call tables last.
  void sort(const NameTable& names) {
    std::vector<std::pair<uint64_t, uint32_t>> keyed(tables_.size());
    for (uint32_t i = 0; i < tables_.size(); ++i) {
      const uint32_t tie =
          formerPosition_[i] != kNone ? formerPosition_[i] : (1U << 31U) + order_.numberOf[i];
      keyed[i] = {(uint64_t{names.rank(tables_[i].key)} << 32U) | tie, i};
    }
    std::ranges::stable_sort(keyed, {}, [](const auto& entry) { return entry.first; });
    order_.byKey.reserve(keyed.size());
    for (const auto& entry : keyed) order_.byKey.push_back(entry.second);

    for (size_t at = 0; at < tables_.size();) {
      const Run run(order_.byKey, tables_, at);
      if (run.end - run.begin > 1) protectTopLevelKey(run);
      at = run.end;
    }
  }

 private:
  // A child can hide a top-level call table of the same key, and any new key can change which is
  // found. So put the right one where the search stops.
  void protectTopLevelKey(const Run& run) {
    const std::span<uint32_t> entries =
        std::span(order_.byKey).subspan(run.begin, run.end - run.begin);
    uint32_t wanted = kNone;
    for (const uint32_t table : entries) {
      if (order_.parentOf[table] == kNone) wanted = std::min(wanted, table);
    }
    if (wanted == kNone) return;
    if (const uint32_t found = foundBefore(entries.front()); found != kNone) wanted = found;
    std::swap(*std::ranges::find(entries, wanted), order_.byKey[run.stopIn(tables_.size())]);
  }

  // What the search for this call table's key found in the baseline, if it was a top-level key
  // then too and that call table still has it.
  uint32_t foundBefore(uint32_t table) {
    if (formerPosition_[table] == kNone) return kNone;
    const std::span<const uint32_t> before = former_.stored.sortedIndex;
    const Run run(before, former_.user.tables, formerPosition_[table]);
    if (formerParents_.empty()) formerParents_ = findParents(former_.user.tables);
    const bool wasTopLevel =
        std::ranges::any_of(before.subspan(run.begin, run.end - run.begin),
                            [&](uint32_t former) { return formerParents_[former] == kNone; });
    const uint32_t found = order_.currentOf[before[run.stopIn(before.size())]];
    return wasTopLevel && found != kNone && formerPosition_[found] != kNone ? found : kNone;
  }

  std::span<const CallTable> tables_;
  const FormerUser& former_;
  TableOrder& order_;
  std::vector<uint32_t> formerPosition_;
  std::vector<uint32_t> formerParents_;
};

}  // namespace

TableOrder::TableOrder(const User& user, const FormerUser& former, const NameTable& names)
    : byGuid(user.tables),
      formerOf(user.tables.size(), kNone),
      numberOf(user.tables.size()),
      parentOf(findParents(user.tables)) {
  const std::vector<CallTable>& before = former.user.tables;
  bool sameTree = before.size() == user.tables.size();
  currentOf.reserve(before.size());
  for (uint32_t i = 0; i < before.size(); ++i) {
    const uint32_t current = byGuid.find(before[i].guid);
    currentOf.push_back(current);
    if (current != kNone) formerOf[current] = i;
    sameTree = sameTree && current == i && user.tables[i].descendants == before[i].descendants;
  }

  if (sameTree) {
    byNumber.resize(before.size());
    for (uint32_t i = 0; i < before.size(); ++i) byNumber[former.stored.tables[i].number] = i;
  } else {
    byNumber.reserve(user.tables.size());
    expand(user.tables, kNone, byNumber);
  }
  for (uint32_t number = 0; number < byNumber.size(); ++number) numberOf[byNumber[number]] = number;
  KeySorter(user, former, *this).sort(names);
}

uint32_t TableOrder::numberOfGuid(Guid guid) const {
  const uint32_t table = byGuid.find(guid);
  if (table == kNone) throw Error(format("no call table has the GUID 0x{:08x}", guid));
  return numberOf[table];
}

}  // namespace lw::xlink
