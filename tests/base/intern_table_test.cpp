#include "base/intern_table.h"

#include <catch2/catch_test_macros.hpp>
#include <map>

#include "support/random_bytes.h"

namespace lw::test {

TEST_CASE("interning numbers each distinct run once, and its copy never moves", "[base]") {
  InternTable table;
  std::map<Bytes, uint32_t> expected = {{"", 0}};
  const ByteView first = table[table.intern("first")];
  expected["first"] = 1;
  RandomBytes random(1);
  for (int round = 0; round < 20000; ++round) {
    const Bytes run = random.noise(random.below(2) == 0 ? random.below(3) : random.below(40));
    const uint32_t id =
        expected.try_emplace(run, static_cast<uint32_t>(expected.size())).first->second;
    REQUIRE(table.intern(run) == id);
    REQUIRE(table[id] == run);
  }
  CHECK(table.size() == expected.size());
  CHECK(table[1].data() == first.data());
}

}  // namespace lw::test
