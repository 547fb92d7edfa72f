#pragma once

#include <string>

#include "formats/byml/model.h"

namespace lw::byml::edit {

// YAML without a last line end: on one line if that is short.
std::string yamlOf(Value value);

// The same for people, with only the size and the checksum of a blob.
std::string shownValue(Value value);

// A few words, for a message.
std::string briefValue(Value value);

}  // namespace lw::byml::edit
