#pragma once

#include <ankerl/unordered_dense.h>

#include "base/hash.h"

namespace lw {

struct KeyHash {
  using is_avalanching = void;  // NOLINT(readability-identifier-naming): the library's name

  template <typename Key>
  uint64_t operator()(const Key& key) const {
    if constexpr (std::is_convertible_v<Key, ByteView>) {
      return hashBytes(key);
    } else {
      return hashNumber(static_cast<uint64_t>(key));
    }
  }
};

template <typename Key, typename Value>
using HashMap = ankerl::unordered_dense::map<Key, Value, KeyHash>;

template <typename Key>
using HashSet = ankerl::unordered_dense::set<Key, KeyHash>;

}  // namespace lw
