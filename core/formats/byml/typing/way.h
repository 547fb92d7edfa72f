#pragma once

// Sets of types, and the way from a root to a value.

#include <bit>

#include "formats/byml/model.h"

namespace lw::byml::typing {

// A bit for each type but null, which stands in for any.
using Types = uint16_t;

constexpr Types setOf(Type type) {
  switch (type) {
    case Type::Int: return 1U << 0U;
    case Type::Float: return 1U << 1U;
    case Type::UInt: return 1U << 2U;
    case Type::Int64: return 1U << 3U;
    case Type::UInt64: return 1U << 4U;
    case Type::Double: return 1U << 5U;
    case Type::Bool: return 1U << 6U;
    case Type::String: return 1U << 7U;
    case Type::Binary: return 1U << 8U;
    case Type::AlignedBinary: return 1U << 9U;
    case Type::Array: return 1U << 10U;
    case Type::Dictionary: return 1U << 11U;
    case Type::HashMap: return 1U << 12U;
    default: return 0;
  }
}

inline constexpr size_t kNumberTypes = 6;
inline constexpr Types kNumbers = (1U << kNumberTypes) - 1;
inline constexpr Types kIntOrFloat = setOf(Type::Int) | setOf(Type::Float);
inline constexpr Types kIntOrUnsigned = setOf(Type::Int) | setOf(Type::UInt);

constexpr bool isNumber(Type type) { return type >= Type::Int && type <= Type::Double; }

// The lowest of a set; null if it is empty.
Type firstOf(Types types);

// A value, with what its children's places depend on. Finding that takes a look at each of them.
struct Step {
  explicit Step(Value at) : value(at) {
    if (isContainer(at.type())) examine();
  }

  // Whether all its children are in the same place, as the items of an array are.
  bool hasItems() const { return value.type() != Type::Dictionary || isVector; }

  Value value;
  Value className;        // its `$type`, which decides what every member is
  Value actor;            // of an object on a map, which decides what its parameters are
  bool isVector = false;  // three or four numbers, or just the keys of a vector or a colour

 private:
  void examine();
};

using Way = std::span<const Step>;

inline bool holdsActorParameters(std::string_view key) {
  return key == "!Parameters" || key == "Dynamic";
}

inline uint32_t indexIn(Value parent, Value child) { return child.id() - parent.node().low(); }

// The size of an array that holds only floats, and otherwise 0.
uint32_t countFloats(Value array);

}  // namespace lw::byml::typing
