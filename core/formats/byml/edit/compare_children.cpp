#include <algorithm>

#include "base/format.h"
#include "formats/byml/edit/comparison.h"
#include "formats/byml/edit/list_edits.h"
#include "formats/byml/edit/shown.h"
#include "formats/byml/edit/value_numbers.h"

namespace lw::byml::edit {
namespace {

bool hasEqualItems(Value list) {
  ValueNumbers values;
  for (const Value item : list) values.of(item);
  return values.size() < list.size();
}

bool isSortedList(Value list, const ListKey& key, Spot::Sorting sorting) {
  std::string last;
  for (const Value item : list) {
    std::string name = nameForSorting(item, key, sorting);
    if (name <= last) return false;
    last = std::move(name);
  }
  return true;
}

class ChildComparison {
 public:
  ChildComparison(Differences& out, Value original, const TableRule& rule,
                  std::span<const Version> versions, const std::string& path)
      : out_(&out), original_(original), rule_(&rule), path_(&path), all_({original}) {
    for (const Version& version : versions) all_.push_back(version.value);
    key_ = keyUnder(rule, all_);
    isSequence_ = original.type() == Type::Array && !key_;
    // Where no version has an item twice, two mods that add the same one mean one.
    isSet_ = isSequence_ && versions.size() > 1 && !isListOfSlots(original, rule) &&
             std::ranges::none_of(all_, hasEqualItems);
    for (const Version& version : versions)
      edits_.emplace_back(original, version.value, rule, key_);
  }

  void fill(Spot& spot, std::span<const Version> versions) {
    spot.key = key_;
    ChildNames names(original_, *rule_, key_);
    std::vector<Version> differing;
    std::vector<RowComparer> comparers(versions.size());
    for (uint32_t i = 0; i < original_.size(); ++i) {
      const Value child = original_.at(i);
      const TableRule& rule = rule_->under(child.key());
      if (rule.isDerived) continue;
      differing.clear();
      for (size_t v = 0; v < versions.size(); ++v) {
        const Value list = versions[v].value;
        const Value other = list.at(edits_[v].inNew[i]);
        if (other && comparers[v].same(child, other)) continue;
        const bool isAsLong = list.size() == original_.size();
        differing.push_back(
            {versions[v].mod, other, isSequence_ && other && isOtherItem(child, other, isAsLong)});
      }
      if (differing.empty()) continue;
      spot.inside.push_back({.index = i});
      compareValue(*out_, spot.inside.back(), child, rule, differing, *path_ + '/' + names.step(i));
    }
    for (size_t v = 0; v < versions.size(); ++v) addArrivals(versions[v], edits_[v], names);
    for (auto& [before, runs] : gaps_) spot.gaps.push_back({before, std::move(runs)});
    if (versions.size() < 2 || spot.gaps.empty()) return;
    spot.sorting = sorting();
    findGapConflicts(*out_, spot, original_, *rule_, *path_);
  }

 private:
  Spot::Sorting sorting() const {
    constexpr size_t kTooManyForChance = 3;
    if (original_.type() != Type::Array || rule_->order != RowOrder::Kept ||
        original_.size() < kTooManyForChance) {
      return Spot::Sorting::None;
    }
    for (const auto way : {Spot::Sorting::ByBytes, Spot::Sorting::IgnoringCase}) {
      if (std::ranges::all_of(all_, [&](Value list) { return isSortedList(list, key_, way); })) {
        return way;
      }
    }
    return Spot::Sorting::None;
  }

  // Those of moved children are their indexes, and the others come after.
  uint32_t identityOf(Value child, uint32_t gap, HashMap<uint32_t, uint32_t>& counts) {
    std::string name(child.key());
    if (original_.type() == Type::Array && (!key_ || !appendIdentity(name, child, key_))) {
      name = format("{} {}", values_.of(child), isSet_ ? 0 : gap);
    }
    const uint32_t repeat = counts[identities_.intern("0 " + name)]++;
    return original_.size() + identities_.intern(format("{} {}", repeat, name));
  }

  void addArrivals(const Version& version, const ListEdits& edits, ChildNames& oldNames) {
    const Value list = version.value;
    const bool isInOrder = hasOrder(original_, *rule_);
    ChildNames names(list, *rule_, key_);
    HashMap<uint32_t, uint32_t> counts;
    uint32_t first = 0;
    for (uint32_t end = 0; end <= list.size(); ++end) {
      const bool isLast = end == list.size();
      if (!isLast && (edits.inOld[end] == kUnmatched || edits.isMoved[end])) continue;
      const uint32_t gap = isLast || !isInOrder ? original_.size() : edits.inOld[end];
      for (uint32_t j = std::exchange(first, end + 1); j < end; ++j) {
        const Value child = list.at(j);
        const uint32_t from = edits.inOld[j];
        std::vector<Run>& runs = gaps_[gap];
        if (runs.empty() || runs.back().mod != version.mod) runs.push_back({version.mod});
        runs.back().arrivals.push_back(
            {out_->changes.size(), child, from,
             from != kUnmatched ? from : identityOf(child, gap, counts)});
        out_->changes.push_back(from == kUnmatched
                                    ? Change{version.mod, Change::Kind::Add, std::nullopt,
                                             *path_ + '/' + names.step(j), "", shownValue(child)}
                                    : Change{version.mod, Change::Kind::Move, std::nullopt,
                                             *path_ + '/' + oldNames.step(from),
                                             format("index {}", from), format("index {}", j)});
      }
    }
  }

  Differences* out_;
  Value original_;
  const TableRule* rule_;
  const std::string* path_;
  std::vector<Value> all_;
  ListKey key_;
  bool isSequence_ = false;
  bool isSet_ = false;
  std::vector<ListEdits> edits_;
  std::map<uint32_t, std::vector<Run>> gaps_;
  ValueNumbers values_;
  InternTable identities_;
};

}  // namespace

void compareChildren(Differences& out, Spot& spot, Value original, const TableRule& rule,
                     std::span<const Version> versions, const std::string& path) {
  ChildComparison(out, original, rule, versions, path).fill(spot, versions);
}

}  // namespace lw::byml::edit
