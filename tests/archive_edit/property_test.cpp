// What must hold for any archive, with members of any kind, at any depth.

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "project/delta.h"
#include "project/file_merge.h"
#include "support/conversions.h"
#include "support/random_archive.h"
#include "support/seeds.h"
#include "support/studio.h"

namespace lw::test {
namespace {

struct RandomMods : Studio {
  explicit RandomMods(uint32_t number)
      : seed(number), sketch(randomArchive(seed)), original(stored(sketch)) {}

  Bytes stored(const Sketch& archive) const {
    return storedFormOf(catalogue(), archive, seed % 2 == 0 ? ByteOrder::Little : ByteOrder::Big);
  }

  Contents contents(ByteView archive) const { return contentsOf(catalogue(), archive); }

  FileMerge merge(const std::vector<ByteView>& mods) const {
    std::vector<FileVersion> versions;
    versions.reserve(mods.size());
    for (const ByteView mod : mods) versions.push_back({versions.size(), mod});
    return {catalogue(), "a.sarc", original, versions};
  }

  uint32_t seed;
  Sketch sketch;
  Bytes original;
};

Bytes resultOf(const FileMerge& merge, std::span<const size_t> sides = {}) {
  REQUIRE(merge.conflicts().size() == sides.size());
  Problems warnings;
  return merge.combine(sides, warnings).value();
}

Sketch recompressed(Sketch file) {
  file.compression = (file.compression + 1) % 3;
  for (auto& [name, member] : file.members) member = recompressed(std::move(member));
  return file;
}

// All of them if they are few, and otherwise some, among which is each side of each conflict.
std::vector<std::vector<size_t>> choicesOf(const std::vector<Conflict>& conflicts) {
  std::vector<std::vector<size_t>> choices = {{}};
  for (const Conflict& conflict : conflicts) {
    const bool areFew = choices.size() < 8;
    std::vector<std::vector<size_t>> longer;
    for (size_t i = 0; i < choices.size(); ++i) {
      for (size_t side = 0; side < conflict.sides.size(); ++side) {
        if (areFew || i == 0 || side == i % conflict.sides.size())
          longer.emplace_back(choices[i]).push_back(side);
      }
    }
    choices = std::move(longer);
  }
  return choices;
}

TEST_CASE("applying the diff of two archives gives the second", "[archive_edit]") {
  const RandomMods mods(GENERATE(range(0U, seedCount(16))));
  Sketch sketch = mods.sketch;
  for (uint32_t owner = 0; owner < kOwners; ++owner)
    sketch = modded(sketch, owner, mods.seed + owner);
  const Bytes mod = mods.stored(sketch);
  const Delta delta = deltaOf(mods.catalogue(), "a.sarc", mods.original, mod, {});
  CAPTURE(mods.seed);
  REQUIRE(delta.form == Identity::Form::Patch);
  INFO(delta.content);
  Problems warnings;
  const Bytes result = patched(mods.catalogue(), "a.sarc", mods.original, {"patch", delta.content},
                               OnMismatch::Fail, warnings);
  CHECK(mods.contents(result) == mods.contents(mod));
  CHECK(sameMeaning(mods.catalogue(), result, mod));
}

TEST_CASE("an archive that was only compressed again has no changes", "[archive_edit]") {
  const RandomMods mods(GENERATE(range(0U, seedCount(4))));
  const Bytes mod = mods.stored(recompressed(mods.sketch));
  CAPTURE(mods.seed);
  CHECK(mods.merge({mod}).changes().empty());
  CHECK(firstDifference(resultOf(mods.merge({mod})), mods.original) == "");
  CHECK(deltaOf(mods.catalogue(), "a.sarc", mods.original, mod, {}).content == "ArchivePatch 1\n");
}

TEST_CASE("disjoint edits of an archive merge to all, in any order", "[archive_edit]") {
  const RandomMods mods(GENERATE(range(0U, seedCount(8))));
  CAPTURE(mods.seed);
  Sketch all = mods.sketch;
  std::vector<Bytes> each;
  for (uint32_t owner = 0; owner < kOwners; ++owner) {
    each.push_back(mods.stored(modded(mods.sketch, owner, mods.seed + owner)));
    all = modded(all, owner, mods.seed + owner);
  }
  std::vector<ByteView> order(each.begin(), each.end());
  std::ranges::sort(order);
  const Bytes first = resultOf(mods.merge(order));
  CHECK(mods.contents(first) == mods.contents(mods.stored(all)));
  while (std::ranges::next_permutation(order).found)
    CHECK(firstDifference(resultOf(mods.merge(order)), first) == "");
}

TEST_CASE("two mods with the same changes agree, however they are compressed", "[archive_edit]") {
  const RandomMods mods(GENERATE(range(0U, seedCount(12))));
  CAPTURE(mods.seed);
  const Sketch sketch = modded(mods.sketch, mods.seed % kOwners, mods.seed);
  const Bytes one = mods.stored(sketch);
  const Bytes other = mods.stored(recompressed(sketch));
  CHECK(mods.contents(resultOf(mods.merge({one, one}))) == mods.contents(one));
  const Bytes merged = resultOf(mods.merge({one, other}));
  CHECK(mods.contents(merged) == mods.contents(one));
  CHECK(firstDifference(resultOf(mods.merge({other, one})), merged) == "");
}

TEST_CASE("any choice of sides combines, and holds only what a side had", "[archive_edit]") {
  size_t conflicts = 0;
  for (uint32_t seed = 0; seed < seedCount(40); ++seed) {
    CAPTURE(seed);
    const RandomMods mods(seed);
    std::vector<Bytes> each;
    std::map<std::string, size_t> holders;
    for (uint32_t mod = 0; mod < 3; ++mod) {
      each.push_back(mods.stored(modded(mods.sketch, 0, (seed * 3) + mod)));
      for (const std::string& one : mods.contents(each.back())) ++holders[one];
    }
    const Contents before = mods.contents(mods.original);
    const FileMerge merge = mods.merge({each.begin(), each.end()});
    conflicts += merge.conflicts().size();
    for (const std::vector<size_t>& sides : choicesOf(merge.conflicts())) {
      CAPTURE(sides);
      const Contents merged = mods.contents(resultOf(merge, sides));
      for (const std::string& one : merged) {
        if (!holders.contains(one)) FAIL("no mod has " << one);
      }
      for (const auto& [one, count] : holders) {
        const bool mustStay = count == each.size() || (sides.empty() && !before.contains(one));
        if (mustStay && !merged.contains(one)) FAIL("the merge has lost " << one);
      }
    }
  }
  CHECK(conflicts >= 10);
}

}  // namespace
}  // namespace lw::test
