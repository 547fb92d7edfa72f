#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lw {

// The positions of a longest strictly rising subsequence, in ascending order.
std::vector<size_t> longestRisingRun(std::span<const uint32_t> values);

}  // namespace lw
