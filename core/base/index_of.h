#pragma once

#include <algorithm>
#include <functional>

namespace lw {

// The position of the first equal item, or the size of the range if there is none.
template <typename Range, typename Value, typename Projection = std::identity>
constexpr size_t indexOf(const Range& range, const Value& value, Projection projection = {}) {
  return static_cast<size_t>(std::ranges::find(range, value, projection) - range.begin());
}

template <typename Range, typename Value, typename Projection = std::identity>
constexpr bool contains(const Range& range, const Value& value, Projection projection = {}) {
  return indexOf(range, value, projection) != range.size();
}

}  // namespace lw
