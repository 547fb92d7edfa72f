#pragma once

// Hashes for tables in memory, never for files. The usual ones multiply to 128 bits, which
// WebAssembly does slowly.

#include "base/bytes.h"

namespace lw {

constexpr uint64_t hashNumber(uint64_t number) {
  const uint64_t product = number * 0x9E3779B97F4A7C15U;
  return product ^ (product >> 32U);
}

uint64_t hashBytes(ByteView bytes);

// Stands for content that is not kept. hashBytes is too weak for that: negating a few floats can
// leave it the same.
uint64_t digestOf(ByteView bytes);

}  // namespace lw
