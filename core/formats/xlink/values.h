#pragma once

// The values that parameters take, and the small types that they are made of.

#include <bit>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

namespace lw::xlink {

// Handles into a Store. Within one store, equal handles mean equal content.
// NOLINTBEGIN(performance-enum-size)
enum class StringId : uint32_t { Empty };
enum class SetId : uint32_t { Empty };
// NOLINTEND(performance-enum-size)

using Guid = uint32_t;

// An index that points at nothing.
constexpr uint32_t kNone = 0xFFFFFFFF;

// Compared by bits, so that -0.0 differs from 0.0 and a NaN equals itself.
struct Float {
  uint32_t bits = 0;

  static constexpr Float of(float value) { return {std::bit_cast<uint32_t>(value)}; }
  constexpr float value() const { return std::bit_cast<float>(bits); }
  auto operator<=>(const Float&) const = default;
};

enum class Scope : uint8_t { Local, Global, ActionSlot, None };

// What a switch, curve or trigger looks at.
struct Property {
  Scope scope = Scope::Local;
  StringId name = StringId::Empty;

  auto operator<=>(const Property&) const = default;
};

enum class RandomType : uint8_t { Linear, Inflected, Increasing, Decreasing };
enum class RandomPower : uint8_t { Two, Three, Four, OneAndAHalf };

struct Random {
  RandomType type = RandomType::Linear;
  RandomPower power = RandomPower::Two;  // always Two for Linear
  Float min;
  Float max = Float::of(1);

  auto operator<=>(const Random&) const = default;
};

enum class CurveType : uint8_t { Standard, Constant };
enum class CurveUpdate : uint8_t { LocalVolatile, LocalStable, Global };

struct CurvePoint {
  Float x;
  Float y;

  auto operator<=>(const CurvePoint&) const = default;
};

struct Curve {
  CurveType type = CurveType::Standard;
  CurveUpdate update = CurveUpdate::LocalVolatile;
  Property property;
  int32_t unknown = 0;
  std::vector<CurvePoint> points;

  auto operator<=>(const Curve&) const = default;
};

struct ArrangeGroup {
  StringId name = StringId::Empty;
  uint8_t limitType = 1;
  int8_t threshold = -1;
  bool includeFading = false;

  auto operator<=>(const ArrangeGroup&) const = default;
};

using Arrange = std::vector<ArrangeGroup>;

// The first six are also the types of definitions, numbered as in the binary. Four bytes wide so
// that a Param has no padding and can be interned as bytes.
// NOLINTNEXTLINE(performance-enum-size)
enum class ValueKind : uint32_t { Int, Float, Bool, Enum, String, Arrange, Bits, Random, Curve };

// The type of definition that accepts a kind of value.
constexpr ValueKind typeOf(ValueKind kind) {
  if (kind == ValueKind::Bits) return ValueKind::Int;
  return kind == ValueKind::Random || kind == ValueKind::Curve ? ValueKind::Float : kind;
}

// A parameter with its value, or a definition with its default.
struct Param {
  StringId name = StringId::Empty;
  ValueKind kind = ValueKind::Int;
  uint32_t data = 0;  // a number's bits, or the Store's id for a string, random, curve or arrange

  StringId string() const { return static_cast<StringId>(data); }
  bool operator==(const Param&) const = default;
};

struct Grid {
  Property rowProperty;
  Property columnProperty;
  std::vector<StringId> rows;
  std::vector<StringId> columns;
  std::vector<std::optional<Guid>> cells;  // row by row

  auto operator<=>(const Grid&) const = default;
};

}  // namespace lw::xlink
