#pragma once

#include "base/hash_map.h"
#include "formats/byml/model.h"

namespace lw::byml {

// Equal for values that are the same, in any documents. It is never stored.
uint64_t fingerprint(Value value);

// The same, for patches to store: every release gives the same checksum.
uint32_t checksumOf(Value value);

// Numbers values from 0, so that only those that are the same share a number.
class ValueNumbers {
 public:
  uint32_t of(Value value);
  size_t size() const { return values_.size(); }

 private:
  HashMap<uint64_t, uint32_t> byFingerprint_;
  std::vector<Value> values_;
};

}  // namespace lw::byml
