#include "formats/byml/typing/lenders.h"

#include <algorithm>

#include "formats/byml/edit/matching.h"

namespace lw::byml::typing {
namespace {

bool areOtherKinds(Value ours, Value theirs) {
  return ours && theirs && ours.string() != theirs.string();
}

// In an array that mixes types, a number that has only moved is still itself.
void matchScalars(Value array, Value former, ChangedItems& changed) {
  Types types = 0;
  for (const Value item : former) types |= setOf(item.type());
  const auto identity = [](Value number) {
    return hashNumber(number.node().bits) + static_cast<uint64_t>(number.type());
  };
  HashMap<uint64_t, Value> numbers;
  if (!std::has_single_bit(types)) {
    for (const Value item : former) {
      if (isNumber(item.type())) numbers.try_emplace(identity(item), item);
    }
  }
  // Only in a short array does an index say what an item is.
  const bool isTuple = array.size() == former.size() && array.size() <= Tally::kLongestTuple;
  for (uint32_t index = changed.first; index < changed.last; ++index) {
    const Value item = array.at(index);
    if (isContainer(item.type())) continue;
    Value& match = changed.formers[index - changed.first];
    const auto moved = numbers.find(identity(item));
    if (moved != numbers.end() && sameValue(moved->second, item)) {
      match = moved->second;
    } else {
      match = isTuple ? former.at(index) : Value();
    }
  }
}

void matchContainers(Value array, Value former, ChangedItems& changed) {
  const Value ours = array.at(changed.first);
  const Value theirs = former.at(changed.first);
  // The usual edit, of one value, needs no look at the other items.
  if (array.size() == former.size() && changed.formers.size() == 1 &&
      countShared(theirs, ours) + 1 >= ours.size()) {
    changed.formers[0] = theirs;
    return;
  }
  bool holdsContainers = false;
  for (const Value item : array) holdsContainers = holdsContainers || isContainer(item.type());
  if (!holdsContainers) return;
  const std::vector<uint32_t> matches = invertMatches(matchItems(former, array), array.size());
  for (uint32_t index = changed.first; index < changed.last; ++index) {
    changed.formers[index - changed.first] = former.at(matches[index]);
  }
}

}  // namespace

Value Lenders::entryFor(const Step& parent, const Step& former, Value child) {
  constexpr uint32_t kFewEntries = 32;
  const Value map = former.value;
  const std::string_view key = child.key();
  if (map.type() != parent.value.type() || areOtherKinds(parent.className, former.className) ||
      (areOtherKinds(parent.actor, former.actor) && holdsActorParameters(key))) {
    return {};
  }
  const Value atIndex = map.at(indexIn(parent.value, child));
  if (atIndex && atIndex.key() == key) return atIndex;
  if (map.size() <= kFewEntries) return map.find(key);
  HashMap<std::string_view, Value>& entries = knownOf(map).entries;
  if (entries.empty()) {
    for (const Value entry : map) entries.try_emplace(entry.key(), entry);
  }
  const auto found = entries.find(key);
  return found != entries.end() ? found->second : Value();
}

std::vector<Value> Lenders::follow(Value start, Way way) {
  std::vector<Value> trail(way.size());
  trail[0] = start;
  for (size_t depth = 1; depth < way.size() && isMap(trail[depth - 1].type()); ++depth) {
    std::optional<Step>& former = knownOf(trail[depth - 1]).step;
    if (!former) former.emplace(trail[depth - 1]);
    trail[depth] = entryFor(way[depth - 1], *former, way[depth].value);
  }
  return trail;
}

const Tally* Lenders::lookUnder(Trail trail, Way way, size_t depth, Census::Actors actors) {
  const Value top = trail[depth];
  if (top.type() != way[depth].value.type()) return nullptr;
  std::optional<Census>& census = knownOf(top).census;
  if (!census) census.emplace(top, Census::Scope::Children);
  return census->find(way.subspan(depth), actors);
}

const Tally* Lenders::amongItems(Trail trail, Way way) {
  for (const Census::Actors actors : {Census::Actors::Same, Census::Actors::Any}) {
    for (size_t depth = way.size() - 1; depth-- > 0;) {
      if (!way[depth].hasItems()) continue;
      if (const Tally* tally = lookUnder(trail, way, depth, actors)) return tally;
    }
  }
  return nullptr;
}

const Tally* Lenders::amongAllItems(Trail trail, Way way) {
  for (size_t depth = 0; depth + 1 < way.size(); ++depth) {
    if (way[depth].hasItems()) return lookUnder(trail, way, depth, Census::Actors::Same);
  }
  return nullptr;
}

const Tally* Lenders::amongEntries(Trail trail, Way way) {
  for (size_t depth = way.size() - 1; depth-- > 1;) {
    if (way[depth - 1].hasItems() || way[depth].value.type() != Type::Dictionary) continue;
    const Tally* tally = lookUnder(trail, way, depth - 1, Census::Actors::Same);
    if (tally != nullptr && tally->count > 1) return tally;
  }
  return nullptr;
}

ChangedItems findChangedItems(Value array, Value former) {
  ChangedItems changed{0, array.size()};
  uint32_t formerLast = former.size();
  while (changed.first < std::min(changed.last, formerLast) &&
         sameValue(array.at(changed.first), former.at(changed.first))) {
    ++changed.first;
  }
  while (changed.first < std::min(changed.last, formerLast) &&
         sameValue(array.at(changed.last - 1), former.at(formerLast - 1))) {
    --changed.last;
    --formerLast;
  }
  changed.formers.resize(changed.last - changed.first);
  if (changed.first == changed.last) return changed;
  if (changed.first < formerLast) matchContainers(array, former, changed);
  matchScalars(array, former, changed);
  return changed;
}

}  // namespace lw::byml::typing
