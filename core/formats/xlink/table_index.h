#pragma once

#include <algorithm>
#include <bit>

#include "formats/xlink/model.h"

namespace lw::xlink {

// Finds a user's call tables by GUID. Of several with one GUID it finds the first.
class TableIndex {
 public:
  explicit TableIndex(std::span<const CallTable> tables)
      : tables_(tables), slots_(std::bit_ceil(2 * tables.size() + 1), kNone) {
    for (uint32_t i = 0; i < tables.size(); ++i) {
      uint32_t& slot = slots_[probe(tables[i].guid)];
      slot = std::min(slot, i);
    }
  }

  // The call table's index, or kNone.
  uint32_t find(Guid guid) const { return slots_[probe(guid)]; }

 private:
  size_t probe(Guid guid) const {
    const size_t mask = slots_.size() - 1;
    size_t at = static_cast<size_t>((guid * 0x9E3779B97F4A7C15ULL) >> 32U) & mask;
    while (slots_[at] != kNone && tables_[slots_[at]].guid != guid) at = (at + 1) & mask;
    return at;
  }

  std::span<const CallTable> tables_;
  std::vector<uint32_t> slots_;
};

}  // namespace lw::xlink
