#pragma once

#include "formats/xlink/check/check.h"

namespace lw::xlink {

// Warns of each top-level call table in whose place the game's search of a binary's sorted index
// finds a nested one. Our writer never brings that about.
Findings findHiddenKeys(const User& user, std::span<const uint32_t> sortedIndex,
                        const Store& store);

}  // namespace lw::xlink
