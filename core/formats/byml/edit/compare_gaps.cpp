// Conflicts among the things that mods add to one container, or move within it.

#include <algorithm>

#include "base/format.h"
#include "formats/byml/edit/comparison.h"
#include "formats/byml/edit/value_numbers.h"

namespace lw::byml::edit {
namespace {

bool isAdded(const Arrival& arrival) { return arrival.from == kUnmatched; }

// A string or a hash, by which something else could know it.
bool holdsName(Value value) {
  for (const Value child : value) {
    if (holdsName(child)) return true;
  }
  return canIdentify(value.type()) && value.type() != Type::Int;
}

void findRivalAdditions(Differences& out, const Spot& spot) {
  struct Addition {
    size_t mod;
    uint32_t gap;
    const Arrival* arrival;
  };
  HashMap<uint32_t, std::vector<Addition>> byIdentity;
  for (const Gap& gap : spot.gaps) {
    for (const Run& run : gap.runs) {
      for (const Arrival& arrival : run.arrivals) {
        if (isAdded(arrival))
          byIdentity[arrival.identity].push_back({run.mod, gap.before, &arrival});
      }
    }
  }
  for (const auto& [identity, additions] : byIdentity) {
    if (additions.size() < 2) continue;
    ValueNumbers values;
    Sides sides;
    for (const auto& [mod, gap, arrival] : additions) {
      sides.add(uint64_t{values.of(arrival->value)} << 32U | gap, mod, arrival->change);
    }
    sides.report(out, out.changes[additions[0].arrival->change].path,
                 values.size() > 1 ? "added with different contents" : "added in different places");
  }
}

// Two new orders of the same stretch make a third that nobody chose.
void findRivalMoves(Differences& out, const Spot& spot, const std::string& path) {
  struct Moves {
    uint32_t first = kUnmatched;
    uint32_t end = 0;
    size_t mod = 0;
    std::string order;
    std::vector<size_t> changes;
  };
  std::map<size_t, Moves> byMod;
  for (const Gap& gap : spot.gaps) {
    for (const Run& run : gap.runs) {
      for (const Arrival& arrival : run.arrivals) {
        if (isAdded(arrival)) continue;
        Moves& moves = byMod[run.mod];
        moves.mod = run.mod;
        moves.first = std::min({moves.first, arrival.from, gap.before});
        moves.end = std::max({moves.end, arrival.from + 1, gap.before});
        moves.order += format("{}>{} ", arrival.from, gap.before);
        moves.changes.push_back(arrival.change);
      }
    }
  }
  std::vector<const Moves*> all;
  all.reserve(byMod.size());
  for (const auto& [mod, moves] : byMod) all.push_back(&moves);
  std::ranges::sort(all, {}, &Moves::first);
  InternTable orders;
  for (size_t i = 0; i < all.size();) {
    Sides sides;
    for (uint32_t end = all[i]->end; i < all.size() && all[i]->first < end; ++i) {
      end = std::max(end, all[i]->end);
      const uint32_t side = orders.intern(all[i]->order);
      for (const size_t change : all[i]->changes) sides.add(side, all[i]->mod, change);
    }
    sides.report(out, path, "put in different orders");
  }
}

bool canBeWoven(const std::vector<Run>& runs, const ListKey& key) {
  HashMap<uint32_t, size_t> places;
  for (const Arrival& arrival : weave(runs, key)) places.emplace(arrival.identity, places.size());
  return std::ranges::all_of(runs, [&](const Run& run) {
    return std::ranges::is_sorted(run.arrivals, {},
                                  [&](const Arrival& one) { return places[one.identity]; });
  });
}

// How many of these mods remove the child that is just before the gap.
size_t countReplacers(const Differences& out, const Spot& spot, uint32_t gap,
                      std::span<const Run> runs) {
  const auto child = std::ranges::lower_bound(spot.inside, gap - 1, {}, &Spot::index);
  if (child == spot.inside.end() || child->index != gap - 1) return 0;
  return static_cast<size_t>(std::ranges::count_if(child->replacements, [&](const auto& one) {
    return !one.value &&
           std::ranges::binary_search(runs, out.changes[one.change].mod, {}, &Run::mod);
  }));
}

void findRivalRuns(Differences& out, const Spot& spot, const Gap& gap, Value original,
                   const TableRule& rule, const std::string& path) {
  std::vector<Run> runs = gap.runs;
  for (Run& run : runs) std::erase_if(run.arrivals, std::not_fn(isAdded));
  std::erase_if(runs, [](const Run& run) { return run.arrivals.empty(); });
  if (runs.size() < 2) return;
  const bool isList = original.type() == Type::Array;
  const bool areNamed = std::ranges::all_of(runs, [](const Run& run) {
    return std::ranges::all_of(run.arrivals, holdsName, &Arrival::value);
  });
  std::string reason;
  if (isList && !spot.key && (!areNamed || isListOfSlots(original, rule))) {
    reason = "different items are added at one place of a list whose positions have meaning";
  } else if (isList && !rule.key && countReplacers(out, spot, gap.before, runs) > 1) {
    reason = "one item is replaced with different ones";
  } else if (!canBeWoven(runs, spot.key)) {
    reason = "the same items are added in different orders";
  } else {
    return;
  }
  InternTable contents;
  Sides sides;
  for (const Run& run : runs) {
    std::string content;
    for (const Arrival& arrival : run.arrivals) content += format("{} ", arrival.identity);
    const uint32_t side = contents.intern(content);
    for (const Arrival& arrival : run.arrivals) sides.add(side, run.mod, arrival.change);
  }
  sides.report(out, path, reason);
}

}  // namespace

void findGapConflicts(Differences& out, const Spot& spot, Value original, const TableRule& rule,
                      const std::string& path) {
  findRivalAdditions(out, spot);
  if (!hasOrder(original, rule)) return;
  findRivalMoves(out, spot, path);
  for (const Gap& gap : spot.gaps) {
    if (gap.runs.size() > 1) findRivalRuns(out, spot, gap, original, rule, path);
  }
}

}  // namespace lw::byml::edit
