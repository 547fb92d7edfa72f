#include <algorithm>
#include <list>

#include "formats/byml/edit/differences.h"
#include "formats/byml/edit/draft.h"
#include "formats/byml/edit/value_numbers.h"

namespace lw::byml::edit {
namespace {

const Spot::Replacement* wantedReplacement(const Spot& spot, const std::vector<bool>& wanted) {
  const auto found = std::ranges::find_if(
      spot.replacements, [&](const Spot::Replacement& one) { return wanted[one.change]; });
  return found != spot.replacements.end() ? &*found : nullptr;
}

std::vector<Arrival> wantedArrivals(const Gap& gap, const ListKey& key,
                                    const std::vector<bool>& wanted) {
  std::vector<Run> runs = gap.runs;
  for (Run& run : runs) {
    std::erase_if(run.arrivals, [&](const Arrival& one) { return !wanted[one.change]; });
  }
  return weave(std::move(runs), key);
}

Node buildChildren(Document& out, Value original, const Spot& spot,
                   const std::vector<bool>& wanted) {
  std::vector<const Spot*> touched(original.size());
  for (const Spot& child : spot.inside) touched[child.index] = &child;
  std::vector<std::vector<Arrival>> arrivals;
  std::vector<bool> isMoved(original.size());
  for (const Gap& gap : spot.gaps) {
    for (const Arrival& arrival : arrivals.emplace_back(wantedArrivals(gap, spot.key, wanted))) {
      if (arrival.from != kUnmatched) isMoved[arrival.from] = true;
    }
  }

  std::vector<Node> children;
  const auto keep = [&](uint32_t index) {
    const Value child = original.at(index);
    const Spot* edits = touched[index];
    const Spot::Replacement* other = edits != nullptr ? wantedReplacement(*edits, wanted) : nullptr;
    if (other != nullptr && !other->value) return;
    const Node node = edits != nullptr ? buildMerged(out, child, *edits, wanted) : out.copy(child);
    children.push_back(out.keyed(child.key(), node));
  };
  HashSet<uint32_t> placed;
  const auto place = [&](const Arrival& arrival) {
    if (!placed.insert(arrival.identity).second) return;
    if (arrival.from != kUnmatched) {
      keep(arrival.from);
      return;
    }
    children.push_back(out.keyed(arrival.value.key(), out.copy(arrival.value)));
  };
  size_t gap = 0;
  for (uint32_t i = 0; i <= original.size(); ++i) {
    if (gap < spot.gaps.size() && spot.gaps[gap].before == i) {
      std::ranges::for_each(arrivals[gap++], place);
    }
    if (i < original.size() && !isMoved[i]) keep(i);
  }
  return containerLike(out, original, children);
}

// Moves come first, so that what is appended stays last.
void sortRuns(std::vector<Run>& runs, const ListKey& key) {
  using Rank = std::tuple<bool, std::string, uint64_t>;
  std::vector<std::pair<std::vector<Rank>, size_t>> ranks(runs.size());
  for (size_t i = 0; i < runs.size(); ++i) {
    ranks[i].second = i;
    for (const Arrival& one : runs[i].arrivals) {
      ranks[i].first.emplace_back(
          one.from == kUnmatched,
          std::string(one.value.key()) + nameForSorting(one.value, key, Spot::Sorting::ByBytes),
          one.from == kUnmatched ? fingerprint(one.value) : one.from);
    }
  }
  std::ranges::sort(ranks);
  std::vector<Run> sorted;
  sorted.reserve(runs.size());
  for (const auto& rank : ranks) sorted.push_back(std::move(runs[rank.second]));
  runs = std::move(sorted);
}

}  // namespace

std::string nameForSorting(Value item, const ListKey& key, Spot::Sorting sorting) {
  const Value field = key ? keyField(item, key.field) : item;
  std::string name = sortingName(field);
  if (sorting == Spot::Sorting::IgnoringCase && field.type() == Type::String) {
    for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return name;
}

std::vector<Arrival> weave(std::vector<Run> runs, const ListKey& key) {
  if (runs.size() == 1) return std::move(runs[0].arrivals);
  sortRuns(runs, key);
  std::list<Arrival> woven;
  HashMap<uint32_t, std::list<Arrival>::iterator> places;
  for (const Run& run : runs) {
    auto next = woven.end();
    for (size_t i = run.arrivals.size(); i-- > 0;) {
      const auto [place, isNew] = places.try_emplace(run.arrivals[i].identity);
      if (isNew) place->second = woven.insert(next, run.arrivals[i]);
      next = place->second;
    }
  }
  return {woven.begin(), woven.end()};
}

Node buildMerged(Document& out, Value original, const Spot& spot, const std::vector<bool>& wanted) {
  if (const Spot::Replacement* other = wantedReplacement(spot, wanted)) {
    return out.copy(other->value);
  }
  if (spot.inside.empty() && spot.gaps.empty()) return out.copy(original);
  const Node node = buildChildren(out, original, spot, wanted);
  if (spot.sorting == Spot::Sorting::None) return node;
  return sortedBy(out, out.add(node),
                  [&](Value item) { return nameForSorting(item, spot.key, spot.sorting); });
}

}  // namespace lw::byml::edit
