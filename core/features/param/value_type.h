#pragma once

// The types that a prop, or an element of a collection of values, can have.

#include <optional>
#include <string>

#include "formats/byml/model.h"

namespace lw::param {

enum class ValueKind : uint8_t {
  Unknown,
  Bool,
  S32,
  U32,
  F32,
  S64,
  U64,
  F64,
  U8,
  String,
  Enum,
  Vector2f,
  Vector2i,
  Vector3f,
  Vector3i,
  Color,
  Curve
};

struct ValueType {
  ValueKind kind = ValueKind::Unknown;
  bool isAngle = false;
  // The generator of schemas calls elements strings when it does not know their type: real files
  // have floats and vectors in such collections.
  bool isDoubtful = false;
  std::vector<std::string> names;  // of an enum; empty if the schema does not list them
};

// By its name in either shape of schema.
ValueType valueTypeNamed(std::string_view name);

std::string describe(const ValueType& type);

// The node that a file must have for this kind; null for one that is unknown.
byml::Type nodeTypeOf(ValueKind kind);

// The keys of a vector, a colour or a curve, and none for other kinds.
std::span<const std::string_view> componentsOf(ValueKind kind);
// A curve's Data is an array of this type.
ValueType componentType(ValueKind kind, std::string_view component);
inline constexpr std::string_view kCurveData = "Data";

// Whether a dictionary has just the keys of a vector, a colour or a curve.
bool looksLikeOneValue(byml::Value dictionary);

// The same number as a node of another type, if that can hold it.
std::optional<byml::Node> convertNumber(byml::Node number, byml::Type wanted);

}  // namespace lw::param
