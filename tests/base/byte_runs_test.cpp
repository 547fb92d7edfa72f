#include "base/byte_runs.h"

#include <catch2/catch_test_macros.hpp>

#include "base/hash.h"
#include "support/random_bytes.h"

namespace lw::test {

TEST_CASE("the first lane that is not zero is found wherever it is", "[base]") {
  Bytes bytes(kLaneCount, '\0');
  CHECK(firstLane(loadLanes(bytes.data())) == kLaneCount);
  CHECK_FALSE(anyLane(loadLanes(bytes.data())));
  for (size_t at = kLaneCount; at-- > 0;) {
    bytes[at] = static_cast<char>(1U << (at % 8));
    CHECK(firstLane(loadLanes(bytes.data())) == at);
    CHECK(anyLane(loadLanes(bytes.data())));
  }
}

TEST_CASE("one different byte is seen at any place and length", "[base]") {
  const Bytes bytes = RandomBytes(1).noise(200);
  for (size_t length = 0; length <= bytes.size(); ++length) {
    Bytes start = bytes.substr(0, length);
    const ByteView original = ByteView(bytes).substr(0, length);
    REQUIRE(sameBytes(original, start));
    REQUIRE(sameBytes(bytes, start) == (length == bytes.size()));
    for (char& byte : start) {
      ++byte;
      REQUIRE_FALSE(sameBytes(original, start));
      REQUIRE(hashBytes(original) != hashBytes(start));
      --byte;
    }
  }
}

}  // namespace lw::test
