#include <algorithm>

#include "formats/byml/edit/comparison.h"
#include "formats/byml/edit/shown.h"
#include "formats/byml/edit/value_numbers.h"

namespace lw::byml::edit {
namespace {

bool canLookInside(Value original, const Version& version) {
  const Value value = version.value;
  if (version.isOtherItem || isOneValue(original) || value.type() != original.type() ||
      value.node().form != original.node().form) {
    return false;
  }
  const bool isUniform = value.type() == Type::Array && value.node().form == kUniformForm;
  return !isUniform || value.at(0).type() == original.at(0).type();
}

Change::Kind kindOfReplacement(Value value, bool isNewFile) {
  if (isNewFile) return Change::Kind::Add;
  return value ? Change::Kind::Set : Change::Kind::Remove;
}

bool onlyAppends(Value original, Value list) {
  return list.size() > original.size() && countShared(original, list) == original.size();
}

// Among slots, an item that is put in or taken out cannot be told from new values for all after it.
bool shiftsSlots(Value original, const TableRule& rule, std::span<const Version> versions) {
  if (versions.size() < 2 || !isListOfSlots(original, rule)) return false;
  bool shifts = false;
  bool edits = false;
  Value shifted;
  for (const Version& version : versions) {
    const Value list = version.value;
    if (!canLookInside(original, version)) continue;
    if (onlyAppends(original, list)) {
      edits = edits || rule.order == RowOrder::Slots;
    } else if (list.size() == original.size() || (shifts && !sameValue(shifted, list))) {
      edits = true;
    } else {
      shifts = true;
      shifted = list;
    }
  }
  return shifts && edits;
}

}  // namespace

void Sides::add(uint64_t side, size_t mod, size_t change) {
  sides_[side].mods.push_back(mod);
  sides_[side].changes.push_back(change);
}

void Sides::report(Differences& out, const std::string& path, std::string reason) {
  if (sides_.size() < 2) return;
  Conflict conflict{shownPath(path), std::move(reason)};
  for (auto& [number, side] : sides_) {
    std::ranges::sort(side.mods);
    side.mods.erase(std::ranges::unique(side.mods).begin(), side.mods.end());
    conflict.sides.push_back(std::move(side));
  }
  std::ranges::sort(conflict.sides, {}, [](const Conflict::Side& side) { return side.mods[0]; });
  out.conflicts.push_back(std::move(conflict));
}

bool isListOfSlots(Value list, const TableRule& rule) {
  if (list.type() != Type::Array || rule.key) return false;
  if (rule.order == RowOrder::Slots) return true;
  bool hasSign = false;
  for (uint32_t i = 0; i < list.size(); ++i) {
    const Value item = list.at(i);
    if (!isOneValue(item)) return false;
    const bool isRepeat = i > 0 && sameValue(item, list.at(i - 1));
    hasSign = hasSign || (item.type() == Type::String ? item.string().empty()
                                                      : isRepeat || !canIdentify(item.type()));
  }
  return hasSign;
}

void compareValue(Differences& out, Spot& spot, Value original, const TableRule& rule,
                  std::span<const Version> versions, const std::string& path) {
  constexpr uint64_t kRemovers = uint64_t{1} << 32U;
  constexpr uint64_t kEditors = kRemovers + 1;
  const bool isWhole = shiftsSlots(original, rule, versions);
  const bool isNewFile = path.empty() && original.type() == Type::Null;
  std::vector<Version> editors;
  Sides sides;
  ValueNumbers values;
  std::string before;
  bool isRemoved = false;
  for (const Version& version : versions) {
    if (!isWhole && canLookInside(original, version)) {
      editors.push_back(version);
      continue;
    }
    if (before.empty() && !isNewFile) before = shownValue(original);
    const Value value = version.value;
    isRemoved = isRemoved || !value;
    if (versions.size() > 1) {
      sides.add(value ? values.of(value) : kRemovers, version.mod, out.changes.size());
    }
    spot.replacements.push_back({out.changes.size(), value});

    out.changes.push_back({version.mod, kindOfReplacement(value, isNewFile), std::nullopt,
                           shownPath(path), before, value ? shownValue(value) : ""});
  }
  const size_t firstInside = out.changes.size();
  if (!editors.empty()) compareChildren(out, spot, original, rule, editors, path);
  if (spot.replacements.empty()) return;
  for (size_t i = firstInside; i < out.changes.size(); ++i) {
    sides.add(kEditors, out.changes[i].mod, i);
  }
  std::string_view reason = isNewFile ? "added with different contents" : "given different values";
  if (firstInside < out.changes.size()) reason = "replaced by one mod and edited by another";
  if (isRemoved) reason = "removed by one mod and changed by another";
  if (isWhole) reason = "one mod shifts the items of a list whose positions have meaning";
  sides.report(out, path, std::string(reason));
}

Differences compareVersions(Value original, const TableRule& rule, std::vector<Version> versions) {
  std::erase_if(versions, [&](const Version& one) { return sameValue(original, one.value); });
  Differences out;
  compareValue(out, out.root, original, rule, versions, "");
  return out;
}

}  // namespace lw::byml::edit
