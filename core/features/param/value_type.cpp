#include "features/param/value_type.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace lw::param {
namespace {

using byml::Node;
using byml::Type;

struct KindFacts {
  std::string_view schemaName;
  std::string_view title;
  Type node;
};

// In the order of ValueKind.
constexpr auto kKinds = std::to_array<KindFacts>({
    {"", "value", Type::Null},
    {"bool", "bool", Type::Bool},
    {"s32", "integer", Type::Int},
    {"u32", "unsigned integer", Type::UInt},
    {"f32", "float", Type::Float},
    {"s64", "64-bit integer", Type::Int64},
    {"u64", "unsigned 64-bit integer", Type::UInt64},
    {"f64", "64-bit float", Type::Double},
    {"u8", "byte", Type::UInt},
    {"sead::SafeString", "string", Type::String},
    {"", "enum", Type::String},
    {"sead::Vector2f", "2D vector", Type::Dictionary},
    {"sead::Vector2i", "2D integer vector", Type::Dictionary},
    {"sead::Vector3f", "vector", Type::Dictionary},
    {"sead::Vector3i", "integer vector", Type::Dictionary},
    {"sead::Color4f", "colour", Type::Dictionary},
    {"sead::hostio::Curve", "curve", Type::Dictionary},
});

constexpr auto kAxes = std::to_array<std::string_view>({"X", "Y", "Z"});
constexpr auto kChannels = std::to_array<std::string_view>({"R", "G", "B", "A"});
constexpr auto kCurveParts = std::to_array<std::string_view>({"Type", "MaxX", kCurveData});
constexpr auto kCurveTypes = std::to_array<std::string_view>(
    {"Linear", "Hermit", "Step", "Sin", "Cos", "SinPow2", "Linear2D", "Hermit2D", "Step2D",
     "NonuniformSpline", "Hermit2DSmooth"});

std::optional<double> numberIn(Node node) {
  switch (node.type) {
    case Type::Int: return static_cast<int32_t>(node.low());
    case Type::Int64: return static_cast<double>(static_cast<int64_t>(node.bits));
    case Type::UInt:
    case Type::UInt64: return static_cast<double>(node.bits);
    case Type::Float: return std::bit_cast<float>(node.low());
    case Type::Double: return std::bit_cast<double>(node.bits);
    default: return std::nullopt;
  }
}

template <typename Integer>
std::optional<Node> wholeNumber(double number) {
  // Above this a double has lost digits.
  constexpr double kExact = 9007199254740991.0;
  const double least = std::max(static_cast<double>(std::numeric_limits<Integer>::min()), -kExact);
  const double most = std::min(static_cast<double>(std::numeric_limits<Integer>::max()), kExact);
  if (number != std::trunc(number) || number < least || number > most) return std::nullopt;
  return Node::of(static_cast<Integer>(number));
}

}  // namespace

ValueType valueTypeNamed(std::string_view name) {
  if (name == "sead::Hash" || name == "sead::SafeString_hash") return {ValueKind::String};
  if (name == "sead::Angle" || name == "f32_angle") return {ValueKind::F32, true};
  if (name == "sead::Rotation" || name == "sead::Vector3f_angle") {
    return {ValueKind::Vector3f, true};
  }
  const size_t index = std::ranges::find(kKinds, name, &KindFacts::schemaName) - kKinds.begin();
  return {index < kKinds.size() ? static_cast<ValueKind>(index) : ValueKind::Unknown};
}

std::string describe(const ValueType& type) {
  return std::string(kKinds[static_cast<size_t>(type.kind)].title) +
         (type.isAngle ? " in degrees" : "");
}

Type nodeTypeOf(ValueKind kind) { return kKinds[static_cast<size_t>(kind)].node; }

std::span<const std::string_view> componentsOf(ValueKind kind) {
  switch (kind) {
    case ValueKind::Vector2f:
    case ValueKind::Vector2i: return std::span(kAxes).first(2);
    case ValueKind::Vector3f:
    case ValueKind::Vector3i: return kAxes;
    case ValueKind::Color: return kChannels;
    case ValueKind::Curve: return kCurveParts;
    default: return {};
  }
}

ValueType componentType(ValueKind kind, std::string_view component) {
  if (kind == ValueKind::Vector2i || kind == ValueKind::Vector3i) return {ValueKind::S32};
  if (component != "Type") return {ValueKind::F32};
  return {.kind = ValueKind::Enum, .names = {kCurveTypes.begin(), kCurveTypes.end()}};
}

bool looksLikeOneValue(byml::Value dictionary) {
  const auto hasJustItsKeys = [&](ValueKind kind) {
    const auto keys = componentsOf(kind);
    return dictionary.size() == keys.size() && std::ranges::all_of(keys, [&](std::string_view key) {
             const byml::Value part = dictionary.find(key);
             return part && !isMap(part.type());
           });
  };
  return std::ranges::any_of(
      std::array{ValueKind::Vector2f, ValueKind::Vector3f, ValueKind::Color, ValueKind::Curve},
      hasJustItsKeys);
}

std::optional<Node> convertNumber(Node number, Type wanted) {
  if (number.type == wanted) return number;
  const std::optional<double> value = numberIn(number);
  if (!value) return std::nullopt;
  switch (wanted) {
    case Type::Int: return wholeNumber<int32_t>(*value);
    case Type::UInt: return wholeNumber<uint32_t>(*value);
    case Type::Int64: return wholeNumber<int64_t>(*value);
    case Type::UInt64: return wholeNumber<uint64_t>(*value);
    case Type::Double: return Node::of(*value);
    case Type::Float:
      if (std::isfinite(*value) && std::abs(*value) > std::numeric_limits<float>::max()) break;
      return Node::of(static_cast<float>(*value));
    case Type::Bool:
      if (*value == 0 || *value == 1) return Node::of(*value == 1);
      break;
    default: break;
  }
  return std::nullopt;
}

}  // namespace lw::param
