#pragma once

#include "formats/byml/yaml/parser.h"

namespace lw::byml {

// Warns of each scalar whose type is not that of the same value in `base`, the root of a binary.
// A game that asks for a float does not find an integer.
void warnOfTypeChanges(ParsedYaml& text, Value base);

}  // namespace lw::byml
