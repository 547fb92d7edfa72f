#pragma once

// Searches and comparisons for hot loops, 16 bytes at a time. They compile to SSE2, NEON or
// WebAssembly SIMD; the C library of WebAssembly goes byte by byte.

#include <array>
#include <bit>
#include <cstring>

#include "base/byte_io.h"

namespace lw {

// Operators work on each byte. A comparison gives all bits or none.
using ByteLanes = uint8_t __attribute__((vector_size(16)));
constexpr size_t kLaneCount = sizeof(ByteLanes);

inline ByteLanes loadLanes(const char* at) {
  ByteLanes lanes;
  std::memcpy(&lanes, at, kLaneCount);
  return lanes;
}

template <typename Lanes>
bool anyLane(Lanes lanes) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(lanes);
  return (halves[0] | halves[1]) != 0;
}

// The index of the first byte that is not zero, or kLaneCount.
template <typename Lanes>
size_t firstLane(Lanes lanes) {
  const auto zeros = [](uint64_t half) {
    return std::endian::native == std::endian::little ? std::countr_zero(half)
                                                      : std::countl_zero(half);
  };
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(lanes);
  return static_cast<size_t>(zeros(halves[0]) + (halves[0] == 0 ? zeros(halves[1]) : 0)) / 8;
}

// The last piece overlaps the one before it, so that no piece is short.
inline bool sameBytes(ByteView left, ByteView right) {
  const size_t size = left.size();
  if (right.size() != size) return false;
  if (size < 4)
    return size == 0 || (left[0] == right[0] && left[size / 2] == right[size / 2] &&
                         left.back() == right.back());
  if (size < kLaneCount) {
    const auto difference = [&](size_t at) {
      return load<uint32_t>(left.data() + at, ByteOrder::Little) ^
             load<uint32_t>(right.data() + at, ByteOrder::Little);
    };
    const size_t inner = size / 8 * 4;
    return (difference(0) | difference(inner) | difference(size - 4 - inner) |
            difference(size - 4)) == 0;
  }
  const auto difference = [&](size_t at) {
    return loadLanes(left.data() + at) ^ loadLanes(right.data() + at);
  };
  size_t at = 0;
  for (; at + 4 * kLaneCount <= size; at += 4 * kLaneCount) {
    if (anyLane(difference(at) | difference(at + kLaneCount) | difference(at + 2 * kLaneCount) |
                difference(at + 3 * kLaneCount))) {
      return false;
    }
  }
  ByteLanes rest = difference(size - kLaneCount);
  for (; at + kLaneCount < size; at += kLaneCount) rest |= difference(at);
  return !anyLane(rest);
}

}  // namespace lw
