#include <catch2/catch_test_macros.hpp>
#include <filesystem>

#include "fuzz/targets/target.h"
#include "support/shared_files.h"

namespace lw::test {
namespace {

TEST_CASE("every fuzz target passes on its seeds", "[fuzz]") {
  for (const fuzz::Target& target : fuzz::targets()) {
    const std::vector<Bytes> seeds = target.seeds();
    CHECK(!seeds.empty());
    for (size_t i = 0; i < seeds.size(); ++i) {
      INFO(target.name << ", seed-" << i + 1);
      CHECK_NOTHROW(target.run(seeds[i]));
    }
  }
}

// Each is named TARGET-what-it-showed.
TEST_CASE("what the fuzzer has found stays mended", "[fuzz]") {
  const std::string folder = "tests/fuzz/findings/";
  size_t replayed = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(LINKWRIGHT_SOURCE_DIR "/" + folder)) {
    const std::string name = entry.path().filename().string();
    INFO(name);
    const auto target =
        std::ranges::find(fuzz::targets(), name.substr(0, name.find('-')), &fuzz::Target::name);
    REQUIRE(target != fuzz::targets().end());
    CHECK_NOTHROW(target->run(readProjectFile(folder + name)));
    ++replayed;
  }
  CHECK(replayed > 0);
}

}  // namespace
}  // namespace lw::test
