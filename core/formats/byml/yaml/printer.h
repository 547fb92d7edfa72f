#pragma once

#include <string>

#include "formats/byml/model.h"

namespace lw::byml {

// A whole text in oead's style, with a line end after each line. A number to which its siblings
// would give another type (see typing.h) gets a tag. Throws Error above 1 GiB.
std::string printYaml(Value root);

// One value on one line, to go after "Key: " or into brackets: `1.0`, `!u 0x0000002a`, `'true'`,
// `{X: 0.0, Y: [1, 2]}`.
std::string printValue(Value value);

// A dictionary's key, in quotes if it needs them.
std::string printKey(std::string_view key);

// "Key: value" as an entry of a block dictionary, each line after `indent` spaces and ended.
std::string printEntry(std::string_view key, Value value, size_t indent);

}  // namespace lw::byml
