#pragma once

#include <set>

#include "formats/xlink/model.h"

namespace lw::xlink {

// The values of a Switch's property that no case so far has matched.
class OpenValues {
 public:
  // Removes the values that a comparison matches, and says whether there were any. Where that
  // depends on what only the game knows, it says that there were.
  bool take(const Condition& comparison);

 private:
  bool hasAny(int64_t low, int64_t high) const;

  // Values are numbered in their order. These ends are inclusive.
  int64_t low_ = std::numeric_limits<int32_t>::min();
  int64_t high_ = std::numeric_limits<int32_t>::max();
  std::set<int64_t> taken_;
  std::optional<Operand> type_;
};

}  // namespace lw::xlink
