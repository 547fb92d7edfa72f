#pragma once

// What to say of a value that is not what belongs in its place. Each gives a way to insist.

#include "formats/byml/typing/evidence.h"

namespace lw::byml::typing {

// A scalar with the digits that the text has.
std::string asTyped(const ParsedYaml& text, Value scalar);

std::string describeMisfit(const ParsedYaml& text, Value number, const Evidence& evidence);
std::string describeMixedTypes(const ParsedYaml& text, Value number, const Evidence& evidence);
std::string describeOtherShape(const ParsedYaml& text, Value value, const Evidence& evidence);
std::string describeOtherLength(Value vector, uint32_t length, const Evidence& evidence);
std::string describeDecimalComma(Value whole, Value fraction);

}  // namespace lw::byml::typing
