#include "base/hash.h"

#include <ankerl/unordered_dense.h>

#include "base/byte_io.h"

namespace lw {

// The last piece overlaps the one before it, so that no piece is short.
uint64_t hashBytes(ByteView bytes) {
  const size_t size = bytes.size();
  uint64_t hash = hashNumber(size);
  const auto take = [&]<typename Piece>(size_t at, Piece /*type*/) {
    hash = hashNumber(hash ^ load<Piece>(bytes.data() + at, ByteOrder::Little));
  };
  if (size >= 8) {
    for (size_t at = 0; at + 8 < size; at += 8) take(at, uint64_t{});
    take(size - 8, uint64_t{});
  } else if (size >= 4) {
    take(0, uint32_t{});
    take(size - 4, uint32_t{});
  } else {
    for (size_t at = 0; at < size; ++at) take(at, uint8_t{});
  }
  return hashNumber(hash);
}

uint64_t digestOf(ByteView bytes) { return ankerl::unordered_dense::hash<ByteView>()(bytes); }

}  // namespace lw
