#pragma once

#include <string>

namespace lw::byml {

// Appends a string on one line, so that any reader of YAML takes it for that string: bare if it can
// be, else in single quotes, else in double quotes with escapes.
void appendString(std::string& out, std::string_view text, bool inBrackets);

}  // namespace lw::byml
