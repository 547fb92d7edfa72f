#pragma once

// Signs that a file is not for the game and the console of a size table. Each gives the start of a
// message, such as "this file is for Wii U", or nothing.

#include "game/layout.h"

namespace lw::sizes {

std::optional<std::string> mismatchOfPlace(const Place& place, const Edition& table);
std::optional<std::string> mismatchOfContent(ByteView bare, const Edition& table);

}  // namespace lw::sizes
