#pragma once

// Parameters, their definitions, and the properties and comparisons that users test.

#include "formats/xlink/text/token_reader.h"

namespace lw::xlink {

// One list of definitions, and what to call it in messages.
struct DefineList {
  std::span<const Param> defines;
  std::string_view title;  // "an asset parameter"
};

inline DefineList userDefines(const ParamDefines& all) { return {all.user, "a user parameter"}; }
inline DefineList assetDefines(const ParamDefines& all) {
  return {all.asset, "an asset parameter"};
}
inline DefineList triggerDefines(const ParamDefines& all) {
  return {all.trigger, "a parameter that a trigger can overwrite"};
}

// A block of parameters, added to those in `earlier`.
SetId parseParams(TokenReader& in, DefineList list, SetId earlier = SetId::Empty);

// The value after "Name =".
Param parseValue(TokenReader& in, const Param& define);

// A random or a curve with a new value for one of its fields, given by its index in their words.
Param parseMember(TokenReader& in, Param param, size_t member);

// "Name = 1.0"
Param parseDefine(TokenReader& in);

// The block of a ParamDefines section, added to what earlier sections gave.
void parseDefineLists(TokenReader& in, ParamDefines& defines);

// Local::Name or Global::Name.
Property parseProperty(TokenReader& in);

// "<value> == 1"
Condition parseComparison(TokenReader& in, Property tested);

// "Weather::Snow", where the left side must be the property's name.
StringId parseEnumValue(TokenReader& in, Property of);

}  // namespace lw::xlink
