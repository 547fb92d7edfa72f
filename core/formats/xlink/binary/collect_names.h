#pragma once

#include "formats/xlink/binary/name_table.h"

namespace lw::xlink {

// Adds to a name table every string that users' records will point at.
class NameCollector {
 public:
  NameCollector(NameTable& names, const Layout& layout, const Store& store);

  // `current` follows the part being read, so that the caller can place an Error.
  void addUser(const User& user, Part& current);

 private:
  void addSet(SetId set);
  void addTable(std::span<const CallTable> tables, uint32_t index);
  void addValue(StringId name, Property of);
  void addComparison(const Condition& condition, Property tested);

  NameTable& names_;
  const Store& store_;
  size_t enumLimit_;
  std::vector<bool> setsSeen_;
};

}  // namespace lw::xlink
