#pragma once

// Fields and parameters as people see them: their types, defaults, bits and choices.

#include "formats/xlink/assist/context.h"

namespace lw::xlink::assist {

struct Option {
  std::string value;
  std::string name;
  std::string_view help;
  bool active = false;
};

using Options = std::vector<Option>;

// The value that an item gives a parameter, if it is a valid one.
std::optional<Param> readValue(const Syntax& syntax, const Item& item, const Param& define,
                               const Context& context);

// Nothing for a word that is not a decimal number.
std::optional<Float> realOf(std::string_view word);

// A number, boolean or choice as the text spells it; a string without quotes.
std::string valueText(const Param& param, const Store& store);
std::string bitsText(uint32_t bits);

// "float = 1.0"
std::string describeDefine(const Param& define, const Store& store);
std::string describeField(const FieldInfo& field);

std::string helpFor(const Param& define, List list, const Context& context);

// The named bits or choices of a parameter, and any others that `value` has.
Options optionsFor(const Param& define, List list, const Context& context,
                   std::optional<uint32_t> value);
Options optionsFor(WordInfos words, std::string_view value, const Format& format);

// "Key[0x00000001]"
std::string referenceTo(const Syntax& syntax, const Item& table);

// An asset's RuntimeAssetName, or what follows a container's "Execute =".
std::string describeTable(const Syntax& syntax, const Item& table);

// Tokens on one line, spaced as the printer does.
std::string spell(const Syntax& syntax, uint32_t first, uint32_t end);

}  // namespace lw::xlink::assist
