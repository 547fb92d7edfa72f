#pragma once

#include <bit>

#include "formats/xlink/values.h"

namespace lw::xlink {

// Numbers the entries of a pool by their offsets. It takes a bit for each byte of the pool, so as
// to stay in the processor's cache.
class OffsetIndex {
 public:
  // Offsets must be added in ascending order.
  void add(size_t offset) {
    while (blocks_.size() <= offset / kBlockSize) blocks_.push_back({0, count_});
    blocks_.back().starts |= bitOf(offset);
    ++count_;
  }

  // kNone if no entry starts there.
  uint32_t find(uint64_t offset) const {
    if (offset / kBlockSize >= blocks_.size()) return kNone;
    const Block block = blocks_[static_cast<size_t>(offset / kBlockSize)];
    if ((block.starts & bitOf(offset)) == 0) return kNone;
    return block.before + static_cast<uint32_t>(std::popcount(block.starts & (bitOf(offset) - 1)));
  }

 private:
  static constexpr size_t kBlockSize = 32;
  struct Block {
    uint32_t starts;
    uint32_t before;  // the number of entries in earlier blocks
  };

  static uint32_t bitOf(uint64_t offset) { return 1U << (offset % kBlockSize); }

  std::vector<Block> blocks_;
  uint32_t count_ = 0;
};

}  // namespace lw::xlink
