#pragma once

#include <span>

#include "base/bytes.h"

namespace lw::archive::zip {

// Turns the names of one zip into UTF-8. Those that are not have one encoding among them.
void decodeNames(std::span<std::string* const> names);

// The path that a name stands for. Throws Error if it leads out of the folder, or to no file.
std::string pathOfName(std::string_view name);

}  // namespace lw::archive::zip
