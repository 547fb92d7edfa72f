#include "formats/byml/typing.h"

#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/format.h"
#include "formats/byml/yaml/printer.h"
#include "support/random_document.h"
#include "support/seeds.h"

namespace lw::test {
namespace {

using namespace byml;
using Catch::Matchers::ContainsSubstring;

std::string settledWith(std::string_view text, const TypeSources& sources) {
  ParsedYaml parsed = parseYaml(text);
  settleTypes(parsed, sources);
  REQUIRE(parsed.places.size() == parsed.document.nodes().size());
  return parsed.diagnostics.empty() ? printValue(parsed.document.root())
                                    : parsed.diagnostics[0].message;
}

std::string settledOver(std::string_view base, std::string_view text) {
  return settledWith(text, {.base = parseYaml(base).document.root()});
}

TEST_CASE("a number is read again from its digits", "[byml][typing]") {
  CHECK(settledOver("A: !f64 1.0", "A: 0.1") == "{A: !f64 0.1}");
  CHECK(settledOver("A: !f64 1.0", "A: 0.123456789012345") == "{A: !f64 0.123456789012345}");
  CHECK(settledOver("A: !f64 1.0", "A: 1.0e+100") == "{A: !f64 1.0e+100}");
  CHECK(settledOver("A: !ul 1", "A: 18446744073709551615.0") == "{A: !ul 18446744073709551615}");
  CHECK(settledOver("A: 1", "A: 16777217.0") == "{A: 16777217}");
  CHECK(settledOver("A: 1", "A: 1.5e+3") == "{A: 1500}");
  CHECK(settledOver("A: 1.0", "A: -0") == "{A: -0.0}");
  CHECK(settledOver("A: 1.0", "A: 0x10") == "{A: 16.0}");
  CHECK_THAT(settledOver("A: 1", "A: 3.00000001"), ContainsSubstring("does not fit"));
  CHECK_THAT(settledOver("A: 1.0", "A: 16777217"), ContainsSubstring("does not fit"));
  CHECK_THAT(settledOver("A: 1", "A: .nan"), ContainsSubstring("does not fit"));
  CHECK_THAT(settledOver("A: 1", "A: 3000000000"), ContainsSubstring("!u 3000000000"));
  CHECK_THAT(settledOver("A: 1", "B: 3000000000"), ContainsSubstring("does not fit"));
}

TEST_CASE("each use of an anchor has the types of its own place", "[byml][typing]") {
  CHECK(settledOver("{A: {V: 1.0}, B: {V: 1}}", "{A: &x {V: 2}, B: *x}") ==
        "{A: {V: 2.0}, B: {V: 2}}");
  CHECK(settledOver("{A: !u 1, B: !l 1}", "{A: &x 3000000000, B: *x}") ==
        "{A: !u 0xb2d05e00, B: !l 3000000000}");
  CHECK_THAT(settledOver("{A: {V: !u 1}}", "{A: &x {V: 3000000000}, B: *x}"),
             ContainsSubstring("does not fit"));
}

TEST_CASE("examples lend types, and say nothing of shape", "[byml][typing]") {
  const ParsedYaml near = parseYaml("{A: 1.0, Scale: [1.0, 1.0, 1.0], N: 1, S: a}");
  const ParsedYaml far = parseYaml("{A: !u 1, L: [{V: 1.0}]}");
  const TypeSources sources{.examples = {near.document.root(), far.document.root()}};
  CHECK(settledWith("{A: 2, L: [{V: 3}]}", sources) == "{A: 2.0, L: [{V: 3.0}]}");
  CHECK(settledWith("{A: a, Scale: [1, 2], S: 1}", sources) == "{A: a, Scale: [1.0, 2.0], S: 1}");
  CHECK(settledWith("[1]", sources) == "[1]");
  CHECK_THAT(settledWith("N: 2.0", sources), ContainsSubstring("write !f 2.0"));
}

// Lists of few keys and few types, so that siblings often nearly agree.
std::string mixedNumbers(RandomBytes& random, size_t depth) {
  constexpr auto kScalars = std::to_array<std::string_view>(
      {"1.0", "2.5", "0.5", "-4.0", "3", "7", "!u 5", "!u 0x90000000", "!f64 1.5", "a"});
  constexpr auto kKeys = std::to_array<std::string_view>({"X", "Y", "Dynamic", "Scale"});
  if (depth == 0 || random.below(5) == 0) {
    return std::string(kScalars[random.below(random.below(4) == 0 ? kScalars.size() : 5)]);
  }
  std::string text;
  if (random.below(2) == 0) {
    for (size_t count = random.below(6); count > 0; --count) {
      text += mixedNumbers(random, depth - 1) + ", ";
    }
    return "[" + text + "]";
  }
  if (random.below(3) == 0) {
    text = format("{}: k{}, ", random.below(2) == 0 ? "$type" : "UnitConfigName", random.below(2));
  }
  for (const std::string_view key : std::span(kKeys).first(1 + random.below(kKeys.size()))) {
    text += format("{}: {}, ", key, mixedNumbers(random, depth - 1));
  }
  return "{" + text + "}";
}

TEST_CASE("printed text keeps its types, with its base or without", "[byml][typing]") {
  size_t tagged = 0;
  for (uint32_t seed = 0; seed < seedCount(600); ++seed) {
    RandomBytes random(seed);
    const Document document =
        seed % 4 == 0 ? randomDocument(random) : parseYaml(mixedNumbers(random, 3)).document;
    const std::string text = printYaml(document.root());
    INFO("seed " << seed << "\n" << text);
    if (text.find("!!int") != std::string::npos) ++tagged;
    const std::string expected = printValue(document.root());
    REQUIRE(settledWith(text, {}) == expected);
    REQUIRE(settledWith(text, {.base = document.root()}) == expected);
    REQUIRE(settledWith(text, {.examples = {document.root()}}) == expected);
  }
  CHECK(tagged > 0);
}

struct MapObject {
  size_t id = 0;
  size_t actor = 0;
  size_t number = 0;
};

// Each actor has another type of Level.
std::string printObjects(std::span<const MapObject> objects, bool isCareless) {
  constexpr auto kLevels = std::to_array<std::string_view>({"", "!f ", "!u ", "!f64 "});
  std::string text = "Objs:\n";
  for (const auto& [id, actor, number] : objects) {
    text += format(
        "- {{'!Parameters': {{Level: {0}{1}}}, HashId: {2}{3}, Translate: [{1}{4}, 0{4}, 1{4}], "
        "UnitConfigName: Actor{5}}}\n",
        isCareless ? "" : kLevels[actor], number, isCareless ? "" : "!u ", id,
        isCareless ? "" : ".0", actor);
  }
  return text;
}

TEST_CASE("numbers find their types however a list is rearranged", "[byml][typing]") {
  for (uint32_t seed = 0; seed < seedCount(200); ++seed) {
    RandomBytes random(seed);
    std::vector<MapObject> objects;
    for (size_t id = 0, count = 4 + random.below(8); id < count; ++id) {
      objects.push_back({id * 300'000'000, id % 4, random.below(9)});
    }
    const std::string base = printObjects(objects, false);
    for (size_t edit = 0; edit < 2; ++edit) {
      const size_t at = random.below(objects.size());
      switch (random.below(4)) {
        case 0: objects.erase(objects.begin() + at); break;
        case 1: objects.insert(objects.begin() + at, {edit + 1, random.below(4), 5}); break;
        case 2: std::swap(objects[at], objects[random.below(objects.size())]); break;
        default: objects[at].number += 10;
      }
    }
    INFO("seed " << seed << "\n" << base << printObjects(objects, true));
    REQUIRE(settledOver(base, printObjects(objects, true)) ==
            printValue(parseYaml(printObjects(objects, false)).document.root()));
  }
}

}  // namespace
}  // namespace lw::test
