#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <set>

#include "formats/xlink/binary/writer.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/edit/merge.h"
#include "formats/xlink/edit/origin.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/global_count.h"
#include "support/random_database.h"
#include "support/seeds.h"
#include "xlink/edit/mutator.h"

using namespace lw;
using namespace lw::xlink;

namespace {

constexpr uint32_t kSeeds = 150;

struct World {
  explicit World(uint32_t seed)
      : recipe{seed, static_cast<Generation>(seed % 4), static_cast<Module>(seed / 4 % 2), 3, true},
        format(recipe.format()),
        original(recipe.model(store)),
        donor(test::RandomDatabase{seed + 1000, recipe.generation, recipe.module, 3, true}.model(
            store)),
        mutator(seed, donor, format, store) {}

  Database merge(std::vector<const Database*> mods, bool last = false) {
    const Merge merge(original, std::move(mods), store);
    return merge.combine(merge.prefer(last)).database;
  }

  // A count of global properties that follows from other edits is worked out when saving.
  bool saveAlike(const Database& base, Database a, Database b) const {
    for (Database* one : {&a, &b}) {
      inferOrigins(one->users, base.users);
      settleCounts(*one, base, format.generation == Generation::D, store);
    }
    return sameContent(a, b);
  }

  std::multiset<std::string> changesOf(const Database& mod) {
    std::multiset<std::string> all;
    const Merge diff(original, {&mod}, store);
    for (const Change& change : diff.changes()) {
      // The GUIDs of additions may have to give way, and a path gains one beside an equal key.
      all.insert(change.kind == Change::Kind::Add ? "add" : change.path + " = " + change.after);
    }
    return all;
  }

  Store store;
  test::RandomDatabase recipe;
  Format format;
  Database original;
  Database donor;
  test::Mutator mutator;
};

template <typename Check>
void forEachWorld(Check check) {
  for (uint32_t seed = 1; seed <= lw::test::seedCount(kSeeds); ++seed) {
    INFO("seed " << seed);
    World world(seed);
    check(world);
  }
}

void checkPatch(World& world, const Database& before, const Database& after,
                const std::string& patch) {
  INFO(patch);
  const EditResult applied = applyPatch(patch, before, world.format, world.store);
  INFO((applied.diagnostics.empty() ? "" : applied.diagnostics.front().message));
  REQUIRE(applied.database);
  REQUIRE(world.saveAlike(before, *applied.database, after));
}

}  // namespace

TEST_CASE("applying the diff of two databases gives the second") {
  forEachWorld([](World& world) {
    const Database edited = world.mutator.mutate(world.original, 1 + world.recipe.seed % 30);
    for (const Database* other : {&edited, static_cast<const Database*>(&world.donor)}) {
      checkPatch(world, world.original, *other,
                 writePatch(world.original, *other, Encoding::Utf8, world.store));
      checkPatch(world, *other, world.original,
                 writePatch(*other, world.original, Encoding::Utf8, world.store));
    }
  });
}

TEST_CASE("a patch never spells out a user that both files have") {
  forEachWorld([](World& world) {
    const Database edited = world.mutator.mutate(world.original, 12);
    const std::string patch = writePatch(world.original, edited, Encoding::Utf8, world.store);
    INFO(patch);
    REQUIRE(patch.find("Add @Users {\n    User") == std::string::npos);
  });
}

TEST_CASE("a patch with a failing last step gives no database") {
  forEachWorld([](World& world) {
    const Database before = world.original;
    std::string patch =
        writePatch(before, world.mutator.mutate(before, 5), Encoding::Utf8, world.store);
    patch.insert(patch.size() - 2, "  Remove Nobody\n");
    const EditResult applied = applyPatch(patch, world.original, world.format, world.store);
    REQUIRE_FALSE(applied.database);
    REQUIRE(countErrors(applied.diagnostics) == 1);
    REQUIRE(sameContent(world.original, before));
  });
}

TEST_CASE("a damaged patch is refused, or gives a database that can be saved") {
  forEachWorld([](World& world) {
    const std::string patch = writePatch(world.original, world.mutator.mutate(world.original, 8),
                                         Encoding::Utf8, world.store);
    test::RandomBytes random(world.recipe.seed);
    for (int attempt = 0; attempt < 20; ++attempt) {
      std::string damaged = patch;
      const std::string piece = patch.substr(random.below(patch.size()), random.below(12));
      damaged.replace(random.below(patch.size()), random.below(12), piece);
      if (findInvalidUtf8(damaged)) continue;
      INFO(damaged);
      const EditResult applied = applyPatch(damaged, world.original, world.format, world.store);
      REQUIRE(applied.database.has_value() == (countErrors(applied.diagnostics) == 0));
      if (applied.database)
        REQUIRE_NOTHROW(writeVerified(*applied.database, world.format, nullptr, world.store));
    }
  });
}

TEST_CASE("merging a mod with the original, or with itself, gives the mod") {
  forEachWorld([](World& world) {
    const Database edited = world.mutator.mutate(world.original, 1 + world.recipe.seed % 30);
    for (const Database* mod : {&edited, static_cast<const Database*>(&world.donor)}) {
      REQUIRE(world.saveAlike(world.original, world.merge({mod, &world.original}), *mod));
      REQUIRE(Merge(world.original, {mod, mod}, world.store).conflicts().empty());
      REQUIRE(world.saveAlike(world.original, world.merge({mod, mod}), *mod));
    }
  });
}

TEST_CASE("disjoint edits merge whole, and alike in any order") {
  forEachWorld([](World& world) {
    std::vector<Database> mods;
    for (size_t mod = 0; mod < 3; ++mod) {
      mods.push_back(world.mutator.mutateRoots(world.original, 8,
                                               [&](size_t root) { return root % 3 == mod; }));
    }
    std::vector<const Database*> order = {mods.data(), &mods[1], &mods[2]};
    const Merge merge(world.original, order, world.store);
    REQUIRE(merge.conflicts().empty());
    const Database first = world.merge(order);
    REQUIRE(test::isValid(first, world.format, world.store));
    const std::multiset<std::string> got = world.changesOf(first);
    for (const Database& mod : mods) {
      const std::multiset<std::string> own = world.changesOf(mod);
      REQUIRE(std::ranges::includes(got, own));
    }
    while (std::ranges::next_permutation(order).found)
      REQUIRE(sameContent(world.merge(order), first));
  });
}

TEST_CASE("any two mods conflict alike in both orders, and either preference gives a valid file") {
  size_t conflicted = 0;
  forEachWorld([&](World& world) {
    const Database a = world.mutator.mutate(world.original, 10);
    const Database b = world.mutator.mutate(world.original, 10);
    const size_t conflicts = Merge(world.original, {&a, &b}, world.store).conflicts().size();
    REQUIRE(Merge(world.original, {&b, &a}, world.store).conflicts().size() == conflicts);
    conflicted += conflicts > 0 ? 1 : 0;
    for (const bool last : {false, true}) {
      const Database merged = world.merge({&a, &b}, last);
      REQUIRE(sameContent(merged, world.merge({&b, &a}, !last)));
      REQUIRE(test::isValid(merged, world.format, world.store));
      REQUIRE_NOTHROW(writeVerified(merged, world.format, nullptr, world.store));
    }
  });
  CHECK(conflicted > lw::test::seedCount(kSeeds) / 10);
  CHECK(conflicted < lw::test::seedCount(kSeeds) * 9 / 10);
}

TEST_CASE("reverting changes one at a time leads back to the original") {
  forEachWorld([](World& world) {
    Database edited = world.mutator.mutate(world.original, 8);
    test::RandomBytes random(world.recipe.seed);
    for (int step = 0; step < 100 && !sameContent(edited, world.original); ++step) {
      const Merge diff(world.original, {&edited}, world.store);
      REQUIRE_FALSE(diff.changes().empty());
      Database reverted = diff.without(random.below(diff.changes().size())).database;
      edited = std::move(reverted);
      REQUIRE(test::isValid(edited, world.format, world.store));
    }
    REQUIRE(sameContent(edited, world.original));
  });
}
