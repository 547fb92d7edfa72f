#pragma once

#include <optional>

#include "base/diagnostic.h"

namespace lw::xlink {

// One missing or extra brace would make everything after it an error. This finds it from the
// indentation and mends a copy of the text, so that the rest can still be checked.
struct BraceRepair {
  std::string text;  // with the offsets of the original
  Diagnostics faults;
};

// Nothing if the braces balance, or if the indentation gives no clue.
std::optional<BraceRepair> repairBraces(std::string_view text);

}  // namespace lw::xlink
