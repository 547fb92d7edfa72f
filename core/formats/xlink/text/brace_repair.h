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

// Runs `parse(text)`, and again on a mended copy if a brace is missing or extra.
template <typename Parse>
auto parseRepairingBraces(std::string_view text, bool alwaysCount, Parse parse) {
  auto result = parse(text);
  if (alwaysCount || countErrors(result.diagnostics) > 0) {
    if (const std::optional<BraceRepair> repair = repairBraces(text)) {
      result = parse(repair->text);
      result.diagnostics.insert(result.diagnostics.begin(), repair->faults.begin(),
                                repair->faults.end());
    }
  }
  sortByPlace(result.diagnostics);
  return result;
}

}  // namespace lw::xlink
