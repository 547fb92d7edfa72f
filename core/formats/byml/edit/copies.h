#pragma once

// New rows as copies of old ones.

#include <string>
#include <vector>

#include "formats/byml/model.h"

namespace lw::byml::edit {

// For each row, the index of the child of `container` that it most resembles, or kUnmatched.
std::vector<uint32_t> findModels(Value container, std::span<const Value> rows);

struct CopyEdit {
  std::vector<std::string_view> keys;  // from the row down
  Value value;                         // none to remove it
};

// What makes a copy of `model` into `row`.
std::vector<CopyEdit> editsOfCopy(Value model, Value row);

bool holdsRepeatedKey(Value value);

}  // namespace lw::byml::edit
