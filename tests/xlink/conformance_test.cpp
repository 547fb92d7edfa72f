// Agreement with the reference tool, on databases that it built and printed.

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "support/conversions.h"
#include "support/shared_files.h"
#include "support/stored_facts.h"

namespace lw::test {
namespace {

struct Case {
  std::string stem;  // "conformance/GAME-PLATFORM/NAME"
  std::string game;
  std::string platform;

  Bytes file(const std::string& ending) const { return readShared(stem + ending); }
};

std::vector<Case> listCases() {
  std::vector<Case> cases;
  for (const std::string& path : listShared("conformance")) {
    if (!path.ends_with(".bin")) continue;
    const size_t folder = path.find('/') + 1;
    const size_t dash = path.find('-');
    cases.push_back({path.substr(0, path.rfind('.')), path.substr(folder, dash - folder),
                     path.substr(dash + 1, path.rfind('/') - dash - 1)});
  }
  REQUIRE(cases.size() == 78);
  return cases;
}

// Whether the reference tool is known to store this fact otherwise than a game's own files do.
bool isQuirk(const Case& one, const std::string& path, const std::string& ours,
             const std::string& theirs) {
  // These follow from its merging more entries, and from its numbering level by level.
  for (const std::string_view layout : {"direct values", "conditions size", "name table",
                                        "condition/offset", "table order", "sorted index"}) {
    if (path.ends_with(layout)) return true;
  }
  const bool endsEmptySlot = path.find("/slot ") != std::string::npos && ours == "-2";
  if (endsEmptySlot) return theirs == "0";
  if (path.ends_with("/parent")) return theirs == "-1";
  if (path.ends_with("/global update")) return one.game == "UKing" && theirs == "-1";
  return path == "local properties" || path.ends_with("/local name");
}

}  // namespace

TEST_CASE("the reference tool's binaries print as it prints them", "[xlink][conformance]") {
  for (const Case& one : listCases()) {
    INFO(one.stem);
    const Bytes binary = one.file(".bin");
    CHECK(firstDifference(toText(binary), one.file(".expected.txt")) == "");
    CHECK(firstDifference(toText(binary, {.braces = false}), one.file(".nobraces.txt")) == "");
  }
}

TEST_CASE("each of a case's three texts builds the same database", "[xlink][conformance]") {
  for (const Case& one : listCases()) {
    for (const std::string ending : {".input.txt", ".expected.txt", ".nobraces.txt"}) {
      INFO(one.stem << ending);
      const Bytes binary = toBinary(one.file(ending), {one.game, one.platform});
      CHECK(firstDifference(toText(binary), one.file(".expected.txt")) == "");
    }
  }
}

TEST_CASE("the reference tool's binaries serve as baselines", "[xlink][conformance]") {
  for (const Case& one : listCases()) {
    INFO(one.stem);
    const std::string text = one.file(".expected.txt");
    CHECK(firstDifference(toText(rewrite(one.file(".bin"), text)), text) == "");
  }
}

TEST_CASE("our binaries differ from the reference tool's only by its quirks",
          "[xlink][conformance]") {
  for (const Case& one : listCases()) {
    INFO(one.stem);
    const StoredFacts theirs = storedFacts(one.file(".bin"));
    const StoredFacts ours =
        storedFacts(toBinary(one.file(".input.txt"), {one.game, one.platform}));
    REQUIRE(std::ranges::equal(ours, theirs, {}, &StoredFacts::value_type::first,
                               &StoredFacts::value_type::first));
    for (const auto& [path, value] : theirs) {
      if (ours.at(path) == value || isQuirk(one, path, ours.at(path), value)) continue;
      FAIL_CHECK(path << " is " << ours.at(path) << ", not " << value);
    }
  }
}

}  // namespace lw::test
