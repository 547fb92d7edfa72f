#include "base/longest_run.h"

#include <algorithm>

namespace lw {

std::vector<size_t> longestRisingRun(std::span<const uint32_t> values) {
  std::vector<size_t> lowestEnd;  // for each length, where the run with the lowest last value ends
  std::vector<size_t> previous(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    const auto slot =
        std::ranges::lower_bound(lowestEnd, values[i], {}, [&](size_t at) { return values[at]; });
    if (slot != lowestEnd.begin()) previous[i] = *(slot - 1);
    if (slot == lowestEnd.end()) {
      lowestEnd.push_back(i);
    } else {
      *slot = i;
    }
  }
  for (size_t length = lowestEnd.size(); length > 1; --length) {
    lowestEnd[length - 2] = previous[lowestEnd[length - 1]];
  }
  return lowestEnd;
}

}  // namespace lw
