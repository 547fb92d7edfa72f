#pragma once

#include "formats/byml/tables/rules.h"

namespace lw::byml::edit {

// How one container became another of its type.
struct ListEdits {
  ListEdits(Value from, Value to, const TableRule& rule, const ListKey& key);

  std::vector<uint32_t> inNew;  // by child of `from`, or kUnmatched
  std::vector<uint32_t> inOld;  // by child of `to`, or kUnmatched
  std::vector<bool> isMoved;    // by child of `to`; as few as can be
};

// Of two items of a list without a key: whether the second only took the place of the first.
bool isOtherItem(Value from, Value to, bool listIsAsLong);

}  // namespace lw::byml::edit
