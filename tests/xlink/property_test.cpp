// What must hold for every database, tried on random ones.

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "formats/xlink/binary/reader.h"
#include "formats/xlink/binary/writer.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/words.h"
#include "support/conversions.h"
#include "support/damaged_text.h"
#include "support/quirky_database.h"
#include "support/random_bytes.h"
#include "support/random_database.h"
#include "support/studio.h"

namespace lw::test {
namespace {

using xlink::Module;

RandomDatabase sampleOf(uint32_t seed, size_t users = 4) {
  return {seed, static_cast<Generation>(seed % 4), static_cast<Module>((seed / 4) % 2), users};
}

Settings settingsOf(const RandomDatabase& sample) {
  return {sample.game().codeName, sample.seed % 3 == 0 ? "Cafe" : "NX"};
}

// Over a base, a text may not bring in a NaN or an infinity, and a user's Unknown is taken at its
// word only where it is not the base's.
std::string textForBase(RandomDatabase sample) {
  sample.finite = true;
  const std::string typed = "\n    Unknown = " + std::to_string(sample.seed + 10) + "\n";
  std::string text = sample.text();
  const auto replace = [&](const std::string& from, const std::string& to) {
    if (text.find(from) != std::string::npos) text = replacedEverywhere(text, from, to);
  };
  if (sample.generation != Generation::D) return text;
  replace("\n    Unknown = -1\n", typed);
  replace("\n    Unknown = 2\n", typed);
  return text;
}

// What a text saves as once it is split into pages, unless it is refused.
std::optional<Bytes> saveAsDocument(const std::string& text, const RandomDatabase& sample) {
  Studio studio;
  try {
    return studio.save(studio.openPages("file", text, forGame(sample.game())), SaveKind::Bare);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

TEST_CASE("random databases use every word of the text form", "[xlink][property]") {
  namespace words = xlink::words;
  std::string all;
  for (uint32_t seed = 0; seed < 8; ++seed) all += RandomDatabase{seed}.text();
  const auto special = words::list("@Prefix", "@ForceContinue", "(<null>)", "Jump => <null>",
                                   "<action>::", "(_)", "OverwriteParams", "AlwaysTriggers");
  for (const auto list : std::initializer_list<std::span<const std::string_view>>{
           words::kScopes, words::kRandomTypes, words::kCurveTypes, words::kCurveUpdates,
           words::kLimitTypes, words::kOperators, words::kShapes, words::kBodies,
           words::kTriggerTypes, special}) {
    for (const std::string_view word : list) {
      INFO(word);
      CHECK(all.find(word) != std::string::npos);
    }
  }
}

TEST_CASE("text, model and binary go round without change", "[xlink][property]") {
  for (uint32_t seed = 0; seed < 160; ++seed) {
    INFO("seed " << seed);
    const RandomDatabase sample = sampleOf(seed);
    const std::string text = sample.text();
    const Settings settings = settingsOf(sample);
    REQUIRE(describe(problemsOf(text, settings)) == "");
    REQUIRE(firstDifference(toText(text, settings), text) == "");

    const Bytes binary = toBinary(text, settings);
    REQUIRE(describe(problemsOf(binary)) == "");
    REQUIRE(firstDifference(toText(binary), text) == "");
    REQUIRE(firstDifference(toBinary(toText(binary, {.braces = false}), settings), binary) == "");
    REQUIRE(firstDifference(rewrite(binary, text), binary) == "");
  }
}

TEST_CASE("no baseline can override the text", "[xlink][property]") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    RandomDatabase sample = sampleOf(seed);
    Bytes base = toBinary(sample.text(), settingsOf(sample));
    for (uint32_t round = 1; round <= 4; ++round) {
      INFO("seed " << seed << ", round " << round);
      sample.seed += 1000;
      sample.users = 2 + ((seed + round) % 4);
      const std::string text = textForBase(sample);
      base = toBinary(text, {.base = base});
      REQUIRE(firstDifference(toText(base), text) == "");
      REQUIRE(firstDifference(rewrite(base, text), base) == "");
    }
  }
}

TEST_CASE("a baseline of another game or platform does no harm", "[xlink][property]") {
  for (uint32_t seed = 0; seed < 32; ++seed) {
    INFO("seed " << seed);
    const RandomDatabase before = sampleOf(seed);
    const RandomDatabase after = {seed + 1, static_cast<Generation>(seed / 8), before.module};
    Settings settings = settingsOf(after);
    if (after.generation == Generation::A && seed % 2 == 0) settings.game = "Blitz";
    settings.base = toBinary(before.text(), settingsOf(before));
    const std::string text = textForBase(after);
    // A check refuses the definitions of a base for another game, but the writer must not mind.
    REQUIRE(firstDifference(toText(toBinaryUnchecked(text, settings)), text) == "");
  }
}

TEST_CASE("an edit that is taken back leaves only unused entries behind", "[xlink][property]") {
  for (uint32_t seed = 0; seed < 24; ++seed) {
    INFO("seed " << seed);
    const RandomDatabase sample = sampleOf(seed);
    const std::string text = sample.text();
    const std::string edited = replaced(text, "      Reach = ", "      Tag = \"New\" Reach = ");
    const size_t oldTag = edited.find("      Tag = ", edited.find("\"New\""));
    const std::string valid =
        std::string(edited).erase(oldTag, edited.find('\n', oldTag) + 1 - oldTag);
    const Bytes original = toBinary(text, settingsOf(sample));
    const Bytes undone = toBinary(text, {.base = toBinary(valid, {.base = original})});
    REQUIRE(firstDifference(toText(undone), text) == "");
    REQUIRE(undone.size() - original.size() <= 8);
  }
}

TEST_CASE("a damaged binary is refused with its place, or else it saves", "[xlink][property]") {
  const uint32_t seed = GENERATE(0, 1, 2, 3, 4, 5, 6, 7);
  const RandomDatabase sample = sampleOf(seed, 2);
  const Bytes intact = seed < 2 ? QuirkyDatabase{seed == 1}.assemble().bytes
                                : toBinary(sample.text(), settingsOf(sample));
  RandomBytes random(seed);
  size_t accepted = 0;
  for (int round = 0; round < 1000; ++round) {
    INFO("seed " << seed << ", round " << round);
    const Bytes damaged = random.damaged(intact);
    xlink::Store store;
    xlink::Baseline baseline;
    try {
      baseline = xlink::readBinary(damaged, store);
    } catch (const Error& error) {
      REQUIRE(error.offset() <= damaged.size());
      REQUIRE(error.offset());
      continue;
    }
    // A flaw is no reason to refuse a file, since a save mends it.
    Problems problems = problemsOf(damaged);
    std::erase_if(problems, [&](const Problem& problem) {
      return std::ranges::count(baseline.flaws, problem.message, &Diagnostic::message) > 0;
    });
    if (countErrors(problems) > 0) {
      REQUIRE(problems.front().offset);
      continue;
    }
    ++accepted;
    const Bytes saved = writeVerified(baseline.database, baseline.format, &baseline, store);
    REQUIRE(sameContent(xlink::readBinary(saved, store).database, baseline.database));
    const std::string text = toText(damaged);
    REQUIRE(describe(problemsOf(text, {.base = damaged})).find(": error") == std::string::npos);
  }
  CHECK(accepted > 50);
}

TEST_CASE("a damaged text is refused with its place, or else it saves", "[xlink][property]") {
  const uint32_t seed = GENERATE(0, 3, 6, 7);
  const RandomDatabase sample = sampleOf(seed, 2);
  Settings settings = settingsOf(sample);
  settings.braces = GENERATE(true, false);
  const std::string intact = toText(sample.text(), settings);
  RandomBytes random(seed);
  size_t accepted = 0;
  for (int round = 0; round < 400; ++round) {
    INFO("seed " << seed << ", round " << round << ", braces " << settings.braces);
    const std::string damaged = damagedText(intact, random);
    const Problems problems = problemsOf(damaged, settings);
    INFO(describe(problems));
    for (const Problem& problem : problems) REQUIRE(problem.position);
    if (countErrors(problems) > 0) continue;
    ++accepted;
    const std::string printed = toText(toBinary(damaged, settings), settings);
    REQUIRE(firstDifference(toText(toBinary(printed, settings), settings), printed) == "");
  }
  CHECK(accepted > 20);
}

TEST_CASE("a damaged text means the same in pages as it does whole", "[xlink][property]") {
  const uint32_t seed = GENERATE(3, 6);
  const RandomDatabase sample = sampleOf(seed, 3);
  const Settings settings = {.game = sample.game().codeName, .braces = GENERATE(true, false)};
  const std::string intact = toText(sample.text(), settings);
  RandomBytes random(seed);
  for (int round = 0; round < 300; ++round) {
    INFO("seed " << seed << ", round " << round << ", braces " << settings.braces);
    const std::string damaged = damagedText(intact, random);
    const Problems problems = problemsOf(damaged, settings);
    INFO(firstDifference(damaged, intact) << '\n' << describe(problems));
    const std::optional<Bytes> saved = saveAsDocument(damaged, sample);
    REQUIRE(saved.has_value() == (countErrors(problems) == 0));
    if (saved) REQUIRE(firstDifference(*saved, toBinary(damaged, settings)) == "");
  }
}

}  // namespace lw::test
