#include "formats/byml/typing/census.h"

#include <algorithm>
#include <utility>

namespace lw::byml::typing {
namespace {

// An edge is a key's string, or one of these. A class or an actor adds its name's string.
constexpr uint64_t kToItems = uint64_t{1} << 32U;
constexpr uint64_t kToKind = uint64_t{2} << 32U;

constexpr uint64_t edgeFrom(uint32_t place, uint64_t edge) { return uint64_t{place} << 34U | edge; }

void tallyValue(Tally& tally, const Step& parent, Value value, uint32_t item) {
  const Node node = value.node();
  const Types type = setOf(node.type);
  if (node.type == Type::Array) {
    const uint32_t floats = countFloats(value);
    tally.floatsInEach = (tally.types & type) == 0 || floats == tally.floatsInEach ? floats : 0;
  }
  tally.types |= type;
  ++tally.count;
  if (!parent.isVector) tally.areInVectors = false;
  if (parent.value.type() == Type::Array) {
    const uint32_t index = indexIn(parent.value, value);
    tally.areItems = true;
    if (index == 0) ++tally.firstItems;
    if (index < Tally::kLongestTuple) {
      tally.typesByIndex[index] |= type;
    } else {
      tally.areInShortArrays = false;
    }
  }
  if (!isNumber(node.type)) return;
  Tally::Numbers& numbers = tally.numbers[std::countr_zero(type)];
  if (std::exchange(numbers.lastItem, item) != item || numbers.count == 0) ++numbers.items;
  ++numbers.count;
  const bool hasTopBit = node.low() >> 31U != 0;
  if (node.type == Type::UInt && !hasTopBit) tally.hasSmallUnsigned = true;
  if (node.type == Type::Int && hasTopBit) tally.hasNegative = true;
}

// A vector has one type, and one float among its parts says which, unless its siblings differ.
Verdict judgeInVector(const Tally& tally, Type type) {
  constexpr uint32_t kEnough = 3;
  if (tally.firstItems >= kEnough && tally.areInTuples()) return {};
  const bool isWhole = tally.of(Type::Float).items == 1 && tally.of(Type::Int).items >= kEnough;
  const Type wanted = isWhole ? Type::Int : Type::Float;
  return {wanted != type ? wanted : Type::Null};
}

// Real files do mix types in one place, but none that we saw has just one item that differs.
Verdict judgeAmong(const Tally& tally, Type type) {
  constexpr uint32_t kRare = 8;
  const Types others = tally.types & ~setOf(type);
  if ((tally.types & setOf(type)) == 0 || !std::has_single_bit(others)) return {};
  const Type other = firstOf(others);
  if (!isNumber(other)) return {};
  if (tally.types == kIntOrFloat && tally.areInVectors) return judgeInVector(tally, type);
  if (tally.areItems && tally.mayBeHashes()) return {};
  const Tally::Numbers& ours = tally.of(type);
  const Tally::Numbers& theirs = tally.of(other);
  const bool isAlone = ours.count == 1 || (ours.items == 1 && theirs.items > 1);
  // One sibling is enough only for the usual slip, since its own tag may be the exception.
  if (isAlone && (theirs.count > 1 || other == Type::Float)) return {other};
  if (type == Type::Int && ours.count <= theirs.count / kRare) return {other, false};
  return {};
}

void collectOdd(const Census& census, std::vector<Step>& way, HashSet<NodeId>& odd) {
  const Value value = way.back().value;
  if (census.judge(way).type != Type::Null) odd.insert(value.id());
  for (const Value child : value) {
    way.emplace_back(child);
    collectOdd(census, way, odd);
    way.pop_back();
  }
}

}  // namespace

bool Tally::areInTuples() const {
  return firstItems > 1 && areInShortArrays &&
         std::ranges::all_of(typesByIndex, [](Types at) { return std::popcount(at) <= 1; });
}

Census::Census(Value top, Scope scope) : scope_(scope), tallies_(1) {
  if (isContainer(top.type())) visit(Step(top), 0, 0, true);
  hasOddNumbers_ = std::ranges::any_of(tallies_, [](const Tally& tally) {
    return judgeAmong(tally, Type::Int).type != Type::Null ||
           judgeAmong(tally, Type::Float).type != Type::Null;
  });
}

Census::PlaceId Census::placeUnder(PlaceId place, uint64_t edge, std::string_view name) {
  const auto [entry, isNew] =
      places_.try_emplace(edgeFrom(place, edge), static_cast<PlaceId>(tallies_.size()));
  if (isNew) {
    tallies_.emplace_back();
    if (edge != kToItems) ids_.try_emplace(name, static_cast<StringId>(edge));
  }
  return entry->second;
}

void Census::visit(const Step& parent, PlaceId place, uint32_t item, bool splitsActors) {
  if (parent.hasItems() || (place == 0 && scope_ == Scope::Children)) {
    place = placeUnder(place, kToItems, "");
    for (const Value child : parent.value) {
      visitChild(parent, child, place, isContainer(child.type()) ? ++items_ : item, splitsActors);
    }
    return;
  }
  const auto placeOf = [&](Value kind) {
    return placeUnder(place, kToKind | kind.node().low(), kind.string());
  };
  if (parent.className) place = placeOf(parent.className);
  for (const Value child : parent.value) {
    const Node node = child.node();
    const bool holdsMore = isContainer(node.type);
    if (scope_ == Scope::NumbersOfItems && !holdsMore && (item == 0 || !isNumber(node.type))) {
      continue;
    }
    const std::string_view key = child.key();
    // These count twice, so that an actor that is new to the file can go by the others.
    const bool splits = splitsActors && parent.actor && holdsActorParameters(key);
    if (splits) {
      visitChild(parent, child, placeUnder(placeOf(parent.actor), node.key, key), item, false);
    }
    visitChild(parent, child, placeUnder(place, node.key, key), item, splitsActors && !splits);
  }
}

void Census::visitChild(const Step& parent, Value child, PlaceId place, uint32_t item,
                        bool splitsActors) {
  tallyValue(tallies_[place], parent, child, item);
  if (child.size() > 0) visit(Step(child), place, item, splitsActors);
}

const Tally* Census::find(Way way, Actors actors) const {
  PlaceId place = 0;
  const auto take = [&](uint64_t edge) {
    const auto found = places_.find(edgeFrom(place, edge));
    if (found != places_.end()) place = found->second;
    return found != places_.end();
  };
  const auto takeNamed = [&](uint64_t edge, std::string_view name) {
    const auto id = ids_.find(name);
    return id != ids_.end() && take(edge | id->second);
  };
  bool splitsActors = actors == Actors::Same;
  for (size_t depth = 0; depth + 1 < way.size(); ++depth) {
    const Step& parent = way[depth];
    if (parent.hasItems() || (depth == 0 && scope_ == Scope::Children)) {
      if (!take(kToItems)) return nullptr;
      continue;
    }
    const std::string_view key = way[depth + 1].value.key();
    if (parent.className && !takeNamed(kToKind, parent.className.string())) return nullptr;
    if (parent.actor && holdsActorParameters(key) && std::exchange(splitsActors, false) &&
        !takeNamed(kToKind, parent.actor.string())) {
      return nullptr;
    }
    if (!takeNamed(0, key)) return nullptr;
  }
  return tallies_[place].types != 0 ? &tallies_[place] : nullptr;
}

Verdict Census::judge(Way way) const {
  const Type type = way.back().value.type();
  if (!hasOddNumbers_ || (setOf(type) & kIntOrFloat) == 0) return {};
  const Tally* same = find(way, Actors::Same);
  if (same == nullptr) return {};
  const Verdict verdict = judgeAmong(*same, type);
  if (verdict.type != Type::Null || same->of(type).items > 1 || type != Type::Int) return verdict;
  // Another actor may mean something else by a name, so it takes several to raise a doubt.
  const Tally* any = find(way, Actors::Any);
  if (any == same || any == nullptr) return {};
  const Type other = judgeAmong(*any, type).type;
  return other != Type::Null && any->of(other).items > 2 ? Verdict{other, false} : Verdict();
}

HashSet<NodeId> findOddNumbers(Value root) {
  const Census census(root, Census::Scope::NumbersOfItems);
  HashSet<NodeId> odd;
  std::vector<Step> way = {Step(root)};
  if (census.hasOddNumbers()) collectOdd(census, way, odd);
  return odd;
}

}  // namespace lw::byml::typing
