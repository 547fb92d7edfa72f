#pragma once

#include <map>
#include <span>

#include "base/intern_table.h"
#include "formats/xlink/values.h"

namespace lw::xlink {

// Keeps one copy of each value and numbers them. The default value is 0.
template <typename T>
class ValueTable {
 public:
  ValueTable() { intern(T{}); }

  uint32_t intern(T value) {
    const auto [entry, added] =
        ids_.try_emplace(std::move(value), static_cast<uint32_t>(values_.size()));
    if (added) values_.push_back(&entry->first);
    return entry->second;
  }

  const T& operator[](uint32_t id) const { return *values_[id]; }

 private:
  std::map<T, uint32_t> ids_;
  std::vector<const T*> values_;
};

// Holds everything that databases repeat. Databases that share a store compare by handle, so an
// edit, its baseline and its read-back are compared without looking at a string.
class Store {
 public:
  StringId intern(std::string_view text) { return static_cast<StringId>(strings_.intern(text)); }
  std::string_view operator[](StringId id) const { return strings_[static_cast<uint32_t>(id)]; }
  size_t stringCount() const { return strings_.size(); }

  // Parameters must be in the order of their definitions.
  SetId intern(std::span<const Param> params) {
    return static_cast<SetId>(
        sets_.intern({reinterpret_cast<const char*>(params.data()), params.size_bytes()}));
  }
  std::span<const Param> operator[](SetId id) const {
    const ByteView bytes = sets_[static_cast<uint32_t>(id)];
    return {reinterpret_cast<const Param*>(bytes.data()), bytes.size() / sizeof(Param)};
  }
  size_t setCount() const { return sets_.size(); }

  ValueTable<Random> randoms;
  ValueTable<Curve> curves;
  ValueTable<Arrange> arranges;
  ValueTable<Grid> grids;

 private:
  static_assert(std::has_unique_object_representations_v<Param>);

  InternTable strings_;
  InternTable sets_;
};

}  // namespace lw::xlink
