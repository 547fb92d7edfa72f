#pragma once

#include "base/line_match.h"

namespace lw::byml {

// As matchLines, for sequences that repeat themselves too much to have landmarks. It follows Myers'
// search for the fewest edits, a stretch at a time, so that the cost stays in step with the length.
std::vector<uint32_t> matchByFewestEdits(std::span<const uint32_t> a, std::span<const uint32_t> b);

}  // namespace lw::byml
