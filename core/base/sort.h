#pragma once

// A stable merge sort. Each use of the standard library's adds about 4 kB to the WebAssembly.

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

namespace lw {

// `spare` has room for half of the items.
template <typename Item, typename Before>
void sortThrough(Item* first, Item* last, Item* spare, Before& before) {
  if (last - first < 2) return;
  Item* right = first + ((last - first) / 2);
  sortThrough(first, right, spare, before);
  sortThrough(right, last, spare, before);
  if (!before(*right, right[-1])) return;
  const Item* const spareEnd = std::move(first, right, spare);
  while (spare != spareEnd) {
    Item*& next = right != last && before(*right, *spare) ? right : spare;
    *first++ = std::move(*next++);
  }
}

template <typename Items, typename Before>
void sortWith(Items&& items, Before before) {
  const std::span all(items);
  std::vector<typename decltype(all)::value_type> spare(all.size() / 2);
  sortThrough(all.data(), all.data() + all.size(), spare.data(), before);
}

template <typename Items, typename Key = std::identity>
void sortBy(Items&& items, Key key = {}) {
  sortWith(items,
           [&](const auto& a, const auto& b) { return std::invoke(key, a) < std::invoke(key, b); });
}

}  // namespace lw
