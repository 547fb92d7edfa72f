#include "base/intern_table.h"

#include <algorithm>

#include "base/hash_map.h"

namespace lw {

struct InternTable::Storage {
  // Runs are packed back to back, so a table of 4-byte records keeps them aligned.
  ByteView keep(ByteView bytes) {
    constexpr size_t kChunkSize = size_t{64} << 10U;
    if (chunks.empty() || chunks.back().capacity() - chunks.back().size() < bytes.size()) {
      chunks.emplace_back().reserve(std::max(kChunkSize, bytes.size()));
    }
    std::vector<char>& chunk = chunks.back();
    chunk.insert(chunk.end(), bytes.begin(), bytes.end());
    return {chunk.data() + chunk.size() - bytes.size(), bytes.size()};
  }

  std::vector<std::vector<char>> chunks;
  HashMap<ByteView, uint32_t> ids;
};

// Even the empty run points somewhere, so that any run can be given to memcpy.
InternTable::InternTable() : storage_(std::make_unique<Storage>()), views_(1, "") {}
InternTable::~InternTable() = default;

uint32_t InternTable::intern(ByteView bytes) {
  if (bytes.empty()) return 0;
  if (const auto found = storage_->ids.find(bytes); found != storage_->ids.end()) {
    return found->second;
  }
  const auto id = static_cast<uint32_t>(views_.size());
  views_.push_back(storage_->keep(bytes));
  storage_->ids.emplace(views_.back(), id);
  return id;
}

}  // namespace lw
