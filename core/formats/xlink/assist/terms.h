#pragma once

// What a single token stands for, from where it stands. Its own spelling is hardly looked at, so a
// half-typed word is still known for what it will be.

#include "formats/xlink/assist/syntax.h"

namespace lw::xlink::assist {

enum class Role : uint8_t {
  None,
  Heading,  // a user's name, a trigger's GUID, a sound group or a point
  Field,
  FieldValue,
  Parameter,
  ParameterValue,
  Key,        // or the GUID after it
  Reference,  // likewise
  Scope,
  Property,
  Slot,
  Action,
  EnumValue,
  Operand,  // a number, or the left side of Property::Value
  Case,     // the start of a comparison, or _
  Weight,
  Shape,
  RangeWord,
  Attribute,
  Symbol,
  Keyword,  // if, an operator, or ParamDefines
};

struct Term {
  Role role = Role::None;
  uint32_t token = kNone;
  const Item* item = nullptr;

  // The property or slot that it names, or whose value or action it is.
  Subject subject;
};

Term termAt(const Syntax& syntax, uint32_t token);

// The list of parameters that an item is in, or that a definition is for.
List parameterList(const Syntax& syntax, const Item& item);

// The call table that a key or a reference names, if there is one.
const Item* tableOf(const Syntax& syntax, const Term& term);

}  // namespace lw::xlink::assist
