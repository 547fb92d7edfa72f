#pragma once

#include <array>

#include "base/hash_map.h"
#include "formats/byml/model.h"

namespace lw::byml {

// Equal for values that are the same, in any documents. It is never stored.
uint64_t fingerprint(Value value);

// The same, for patches to store: every release gives the same checksum.
uint32_t checksumOf(Value value);

// That of a container without what is in the containers in it, but for vectors.
uint32_t outlineChecksumOf(Value value);

// sameValue for many values of the same two documents. It remembers which keys are equal.
class RowComparer {
 public:
  bool same(Value a, Value b);

 private:
  // A slot that is taken again only costs another comparison.
  std::array<std::pair<StringId, StringId>, 256> known_{};
};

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
