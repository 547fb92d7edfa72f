#include "base/sort.h"

#include <catch2/catch_test_macros.hpp>
#include <string>

#include "support/random_bytes.h"
#include "support/seeds.h"

namespace lw {

TEST_CASE("sorting gives what the standard stable sort does", "[base]") {
  for (uint32_t seed = 0; seed < test::seedCount(200); ++seed) {
    test::RandomBytes random(seed);
    std::vector<std::pair<size_t, std::string>> items(seed % 100);
    for (auto& item : items) item = {random.below(1 + (seed % 30)), random.noise(30)};
    auto expected = items;
    const auto key = [](const auto& item) { return item.first; };
    std::ranges::stable_sort(expected, {}, key);
    sortBy(items, key);
    REQUIRE(items == expected);
  }
}

}  // namespace lw
