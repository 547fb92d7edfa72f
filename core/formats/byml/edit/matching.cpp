#include "formats/byml/edit/matching.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "formats/byml/edit/alignment.h"
#include "formats/byml/edit/value_numbers.h"

namespace lw::byml {
namespace {

// Matches between the children of two containers, while they are being found.
class Pairing {
 public:
  Pairing(Value from, Value to)
      : from_(from), to_(to), matches_(from.size(), kUnmatched), isTaken_(to.size()) {}

  std::vector<uint32_t> take() { return std::move(matches_); }

  // `name` gives a child's identity, which may be repeated.
  template <typename Name>
  void byName(const Name& name) {
    InternTable names;
    const auto numbers = [&](Value container) {
      std::vector<uint32_t> all;
      all.reserve(container.size());
      for (const Value child : container) all.push_back(names.intern(name(child)));
      return all;
    };
    const std::vector<uint32_t> a = numbers(from_);
    const std::vector<uint32_t> b = numbers(to_);
    if (a == b && names.size() > a.size()) {
      byPosition();
      return;
    }
    if (!isMap(from_.type())) pairEqualRepeats(a, b, names.size());
    pairLeftovers(a, b);
  }

  void asSequences() {
    ValueNumbers values;
    std::vector<uint32_t> a;
    std::vector<uint32_t> b;
    for (const Value item : from_) a.push_back(values.of(item));
    const bool hasRepeats = values.size() < a.size();
    for (const Value item : to_) b.push_back(values.of(item));
    const bool isAsLong = a.size() == b.size();
    if (isAsLong && isRowOfSlots(hasRepeats)) {
      byPosition();
      return;
    }

    align(a, b, hasRepeats);
    if (isAsLong && hasRepeats && differences(a, b) <= unmatched()) {
      byPosition();
      return;
    }
    const std::vector<uint32_t> inOrder = matches_;
    pairLeftovers(a, b);
    pairInGaps(inOrder);
  }

  void byPosition() { std::iota(matches_.begin(), matches_.end(), 0U); }

 private:
  void pair(size_t i, size_t j) {
    matches_[i] = static_cast<uint32_t>(j);
    isTaken_[j] = true;
  }

  size_t unmatched() const { return static_cast<size_t>(std::ranges::count(matches_, kUnmatched)); }

  static size_t differences(std::span<const uint32_t> a, std::span<const uint32_t> b) {
    size_t count = 0;
    for (size_t i = 0; i < a.size(); ++i) count += a[i] != b[i] ? 1 : 0;
    return count;
  }

  // Measurements, and scalars that repeat, say nothing of which item they are. Their place does.
  bool isRowOfSlots(bool hasRepeats) const {
    bool areSlots = true;
    for (const Value item : from_) {
      const Type type = item.type();
      const bool isMeasure = type == Type::Float || type == Type::Double || type == Type::Bool;
      areSlots =
          areSlots && (isMeasure || (hasRepeats && !isContainer(type) && type != Type::String));
    }
    return areSlots;
  }

  void align(std::span<const uint32_t> a, std::span<const uint32_t> b, bool hasRepeats) {
    const size_t shorter = std::min(a.size(), b.size());
    size_t head = 0;
    size_t tail = 0;
    for (; head < shorter && a[head] == b[head]; ++head) pair(head, head);
    for (; head + tail < shorter && a[a.size() - 1 - tail] == b[b.size() - 1 - tail]; ++tail) {
      pair(a.size() - 1 - tail, b.size() - 1 - tail);
    }
    a = a.subspan(head, a.size() - head - tail);
    b = b.subspan(head, b.size() - head - tail);
    std::vector<uint32_t> middle = matchLines(a, b);
    if (hasRepeats) {
      std::vector<uint32_t> other = matchByFewestEdits(a, b);
      if (std::ranges::count(other, kUnmatched) < std::ranges::count(middle, kUnmatched)) {
        middle = std::move(other);
      }
    }
    for (size_t i = 0; i < middle.size(); ++i) {
      if (middle[i] != kUnmatched) pair(head + i, head + middle[i]);
    }
  }

  // Pairs off, in order, the children that are still free and have equal numbers.
  void pairLeftovers(std::span<const uint32_t> a, std::span<const uint32_t> b) {
    HashMap<uint32_t, uint32_t> firstWith;
    std::vector<uint32_t> next(b.size());
    for (auto j = static_cast<uint32_t>(b.size()); j-- > 0;) {
      if (isTaken_[j] || b[j] == kUnmatched) continue;
      next[j] = std::exchange(firstWith.try_emplace(b[j], kUnmatched).first->second, j);
    }
    for (size_t i = 0; i < a.size(); ++i) {
      const auto first = matches_[i] == kUnmatched ? firstWith.find(a[i]) : firstWith.end();
      if (first == firstWith.end() || first->second == kUnmatched) continue;
      pair(i, first->second);
      first->second = next[first->second];
    }
  }

  void pairEqualRepeats(std::span<const uint32_t> a, std::span<const uint32_t> b, size_t names) {
    std::vector<bool> repeats(names);
    for (const auto side : {a, b}) {
      std::vector<bool> seen(names);
      for (const uint32_t name : side) (seen[name] ? repeats : seen)[name] = true;
    }
    if (std::ranges::count(repeats, true) == 0) return;
    ValueNumbers values;
    HashMap<uint64_t, uint32_t> both;
    const auto numbers = [&](Value container, std::span<const uint32_t> side) {
      std::vector<uint32_t> all(side.size(), kUnmatched);
      for (size_t i = 0; i < side.size(); ++i) {
        if (!repeats[side[i]]) continue;
        const uint64_t nameAndValue = uint64_t{side[i]} << 32U | values.of(container.at(i));
        all[i] = both.try_emplace(nameAndValue, static_cast<uint32_t>(both.size())).first->second;
      }
      return all;
    };
    const std::vector<uint32_t> inFrom = numbers(from_, a);
    pairLeftovers(inFrom, numbers(to_, b));
  }

  void pairInGaps(std::span<const uint32_t> inOrder) {
    std::vector<uint32_t> gone;
    std::vector<uint32_t> come;
    uint32_t j = 0;
    for (uint32_t i = 0; i <= inOrder.size(); ++i) {
      const uint32_t anchor = i < inOrder.size() ? inOrder[i] : to_.size();
      if (anchor == kUnmatched) {
        if (matches_[i] == kUnmatched) gone.push_back(i);
        continue;
      }
      for (; j < anchor; ++j) {
        if (!isTaken_[j]) come.push_back(j);
      }
      pairInGap(gone, come);
      gone.clear();
      come.clear();
    }
  }

  // 0 unless at least half of the larger is in both.
  static size_t resemblance(Value a, Value b) {
    const size_t shared = countShared(a, b);
    return 2 * shared >= std::max(a.size(), b.size()) ? shared : 0;
  }

  void pairInGap(std::span<const uint32_t> gone, std::span<const uint32_t> come) {
    constexpr size_t kReach = 8;
    size_t nextGone = 0;
    size_t nextCome = 0;
    // As many items as there were, between two that are known, have each replaced one.
    const auto pairUpTo = [&](size_t goneEnd, size_t comeEnd) {
      if (goneEnd - nextGone != comeEnd - nextCome) return;
      while (nextGone < goneEnd) pair(gone[nextGone++], come[nextCome++]);
    };
    for (size_t i = 0; i < gone.size(); ++i) {
      size_t best = 0;
      size_t most = 0;
      for (size_t j = nextCome; j < std::min(come.size(), nextCome + kReach); ++j) {
        const size_t shared = resemblance(from_.at(gone[i]), to_.at(come[j]));
        if (shared > most || (shared == most && j - nextCome == i - nextGone)) {
          most = shared;
          best = j;
        }
      }
      bool suitsAnother = false;
      for (size_t k = i + 1; most != 0 && k < std::min(gone.size(), i + kReach); ++k) {
        suitsAnother = suitsAnother || resemblance(from_.at(gone[k]), to_.at(come[best])) > most;
      }
      if (most == 0 || suitsAnother) continue;
      pairUpTo(i, best);
      pair(gone[i], come[best]);
      nextGone = i + 1;
      nextCome = best + 1;
    }
    pairUpTo(gone.size(), come.size());
  }

  Value from_;
  Value to_;
  std::vector<uint32_t> matches_;
  std::vector<bool> isTaken_;
};

bool isNumeric(Type type) { return type >= Type::Int && type <= Type::Double; }

bool hasSameKeysInOrder(Value a, Value b) {
  if (a.size() != b.size()) return false;
  for (uint32_t i = 0; i < a.size(); ++i) {
    if (a.at(i).key() != b.at(i).key()) return false;
  }
  return true;
}

}  // namespace

std::vector<uint32_t> matchItems(Value from, Value to, const ListKey& key) {
  Pairing pairing(from, to);
  if (from.size() == 0 || to.size() == 0) return pairing.take();
  std::string identity;
  if (key) {
    pairing.byName([&](Value item) -> std::string_view {
      identity.clear();
      return appendIdentity(identity, item, key) ? std::string_view(identity) : "";
    });
  } else {
    pairing.asSequences();
  }
  return pairing.take();
}

std::vector<uint32_t> matchEntries(Value from, Value to) {
  Pairing pairing(from, to);
  if (hasSameKeysInOrder(from, to)) {
    pairing.byPosition();
  } else {
    pairing.byName([](Value entry) { return entry.key(); });
  }
  return pairing.take();
}

std::vector<uint32_t> invertMatches(std::span<const uint32_t> matches, size_t count) {
  std::vector<uint32_t> inverse(count, kUnmatched);
  for (uint32_t i = 0; i < matches.size(); ++i) {
    if (matches[i] != kUnmatched) inverse[matches[i]] = i;
  }
  return inverse;
}

bool isOneValue(Value value) {
  if (!isContainer(value.type())) return true;
  if (value.size() < 2 || value.size() > 4 || value.type() == Type::HashMap) return false;
  std::string letters;
  for (const Value part : value) {
    if (!isNumeric(part.type())) return false;
    if (value.type() == Type::Array) continue;
    if (part.key().size() != 1) return false;
    letters += static_cast<char>(static_cast<uint8_t>(part.key()[0]) | 0x20U);
  }
  std::ranges::sort(letters);
  constexpr std::array<std::string_view, 7> kShapes = {"",     "xy",  "xz",  "xyz",
                                                       "wxyz", "bgr", "abgr"};
  return std::ranges::find(kShapes, letters) != kShapes.end();
}

size_t countShared(Value a, Value b) {
  if (a.type() != b.type()) return 0;
  size_t shared = 0;
  if (a.type() == Type::Array || hasSameKeysInOrder(a, b)) {
    for (uint32_t i = 0; i < std::min(a.size(), b.size()); ++i) {
      shared += sameValue(a.at(i), b.at(i)) ? 1 : 0;
    }
    return shared;
  }
  const std::vector<Value> left = sortedByKey(a);
  const std::vector<Value> right = sortedByKey(b);
  for (size_t i = 0, j = 0; i < left.size() && j < right.size();) {
    const int order = left[i].key().compare(right[j].key());
    if (order == 0 && sameValue(left[i], right[j])) ++shared;
    if (order <= 0) ++i;
    if (order >= 0) ++j;
  }
  return shared;
}

}  // namespace lw::byml
