#include "base/intern_table.h"

#include <algorithm>
#include <utility>

#include "base/byte_runs.h"
#include "base/hash.h"

namespace lw {

// Even the empty run points somewhere, so that any run can be given to memcpy.
InternTable::InternTable() : views_(1, ""), slots_(64) {}
InternTable::~InternTable() = default;

uint32_t InternTable::intern(ByteView bytes) {
  if (bytes.empty()) return 0;
  const auto hash = static_cast<uint32_t>(hashBytes(bytes));
  const size_t mask = slots_.size() - 1;
  size_t at = hash & mask;
  for (; slots_[at].id != 0; at = (at + 1) & mask) {
    if (slots_[at].hash == hash && sameBytes(views_[slots_[at].id], bytes)) return slots_[at].id;
  }
  const auto id = static_cast<uint32_t>(views_.size());
  views_.push_back(keep(bytes));
  slots_[at] = {hash, id};
  if (2 * views_.size() > slots_.size()) grow();
  return id;
}

// Runs are packed back to back, so a table of 4-byte records keeps them aligned.
ByteView InternTable::keep(ByteView bytes) {
  constexpr size_t kChunkSize = size_t{64} << 10U;
  if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() < bytes.size()) {
    chunks_.emplace_back().reserve(std::max(kChunkSize, bytes.size()));
  }
  std::vector<char>& chunk = chunks_.back();
  chunk.insert(chunk.end(), bytes.begin(), bytes.end());
  return {chunk.data() + chunk.size() - bytes.size(), bytes.size()};
}

void InternTable::grow() {
  const size_t size = 4 * slots_.size();
  for (const Slot slot : std::exchange(slots_, std::vector<Slot>(size))) {
    if (slot.id == 0) continue;
    size_t at = slot.hash & (size - 1);
    while (slots_[at].id != 0) at = (at + 1) & (size - 1);
    slots_[at] = slot;
  }
}

}  // namespace lw
