#pragma once

#include <vector>

#include "base/bytes.h"

namespace lw {

// Keeps one copy of each run of bytes and numbers them; the empty run is 0. Copies never move.
class InternTable {
 public:
  InternTable();
  ~InternTable();
  InternTable(const InternTable&) = delete;
  InternTable& operator=(const InternTable&) = delete;

  uint32_t intern(ByteView bytes);
  ByteView operator[](uint32_t id) const { return views_[id]; }
  size_t size() const { return views_.size(); }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t id = 0;  // 0 in a free slot
  };

  ByteView keep(ByteView bytes);
  void grow();

  std::vector<std::vector<char>> chunks_;
  std::vector<ByteView> views_;
  std::vector<Slot> slots_;
};

}  // namespace lw
