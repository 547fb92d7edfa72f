#pragma once

// Which types a document has in each place, where the items of an array share one place.

#include <array>

#include "base/hash_map.h"
#include "formats/byml/typing/way.h"

namespace lw::byml::typing {

struct Tally {
  struct Numbers {
    uint32_t count = 0;
    uint32_t items = 0;  // how many items of the array around them they are spread over
    uint32_t lastItem = 0;
  };
  static constexpr size_t kLongestTuple = 8;

  const Numbers& of(Type number) const { return numbers[std::countr_zero(setOf(number))]; }
  // Breath of the Wild stores a hash as signed if it is below 2^31, and otherwise as unsigned.
  bool mayBeHashes() const {
    return (types & kNumbers & ~kIntOrUnsigned) == 0 && !hasSmallUnsigned && !hasNegative;
  }
  // Whether they are in several short arrays that agree on the type at each index.
  bool areInTuples() const;

  Types types = 0;
  uint32_t count = 0;
  uint32_t floatsInEach = 0;  // of its arrays, if they agree and hold nothing else
  uint32_t firstItems = 0;    // how many of them start an array
  std::array<Numbers, kNumberTypes> numbers{};
  std::array<Types, kLongestTuple> typesByIndex{};
  bool areItems = false;
  bool areInVectors = true;
  bool areInShortArrays = true;
  bool hasSmallUnsigned = false;
  bool hasNegative = false;
};

// The type that a number's siblings in its own document give it.
struct Verdict {
  Type type = Type::Null;  // null if they give it no other than it has
  bool isSure = true;
};

class Census {
 public:
  enum class Scope : uint8_t {
    Children,       // every value, with the children of the top as items even in a dictionary
    NumbersOfItems  // only what `judge` needs
  };
  enum class Actors : uint8_t { Same, Any };

  Census(Value top, Scope scope);

  // `way` may be in any document, and starts at what stands for the top. Null if nothing is there.
  const Tally* find(Way way, Actors actors) const;

  // For the value that `way` leads to, which is in this document.
  Verdict judge(Way way) const;
  // Whether `judge` gives a type anywhere.
  bool hasOddNumbers() const { return hasOddNumbers_; }

 private:
  using PlaceId = uint32_t;

  void visit(const Step& parent, PlaceId place, uint32_t item, bool splitsActors);
  void visitChild(const Step& parent, Value child, PlaceId place, uint32_t item, bool splitsActors);
  PlaceId placeUnder(PlaceId place, uint64_t edge, std::string_view name);

  Scope scope_;
  std::vector<Tally> tallies_;
  HashMap<uint64_t, PlaceId> places_;        // by the place above, and the edge from it
  HashMap<std::string_view, StringId> ids_;  // of the names on edges
  uint32_t items_ = 0;
  bool hasOddNumbers_ = false;
};

// The numbers that would not keep their types in a text, unless they had tags.
HashSet<NodeId> findOddNumbers(Value root);

}  // namespace lw::byml::typing
