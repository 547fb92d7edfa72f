#pragma once

#include <ankerl/unordered_dense.h>

namespace lw {

template <typename Key, typename Value>
using HashMap = ankerl::unordered_dense::map<Key, Value>;

template <typename Key>
using HashSet = ankerl::unordered_dense::set<Key>;

}  // namespace lw
