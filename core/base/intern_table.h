#pragma once

#include <memory>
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
  struct Storage;
  std::unique_ptr<Storage> storage_;
  std::vector<ByteView> views_;
};

}  // namespace lw
