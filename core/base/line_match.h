#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lw {

constexpr uint32_t kUnmatched = 0xFFFFFFFF;

// For each line of `a`, the line of `b` that it is, or kUnmatched. Lines are given as numbers that
// are equal when the lines are. Matches never cross.
std::vector<uint32_t> matchLines(std::span<const uint32_t> a, std::span<const uint32_t> b);

}  // namespace lw
