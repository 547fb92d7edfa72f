#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "formats/size_table/size_table_format.h"
#include "support/check_error.h"
#include "support/random_bytes.h"
#include "support/size_table_builder.h"

namespace lw {

using archive::SizeTable;
using test::buildSizeTable;
using test::checkError;
using test::Sizes;
using enum SizeTable::Game;

TEST_CASE("a size table finds entries by hash and by name, and only raises them", "[sizes]") {
  const SizeTable::Game game = GENERATE(BotwWiiU, BotwSwitch, Totk);
  const Bytes bytes = buildSizeTable(game, {{"a", 100}, {"b", 200}}, {{"named", 300}});
  CHECK(archive::isSizeTable(bytes));
  SizeTable table(bytes);
  CHECK(table.game() == game);
  CHECK(table.find("b") == 200);
  CHECK(table.find("named") == 300);
  CHECK_FALSE(table.find("name"));

  CHECK_FALSE(table.raise("a", 100));
  CHECK_FALSE(table.raise("named", 1));
  CHECK(table.write() == bytes);

  Sizes expected = {{"a", 101}, {"b", 200}};
  for (uint32_t i = 0; i < 20; ++i) expected["new" + std::to_string(i)] = i;
  for (const auto& [name, size] : expected) CHECK(table.raise(name, size) == (name != "b"));
  CHECK(table.raise("named", 301));
  CHECK(table.write() == buildSizeTable(game, expected, {{"named", 301}}));
}

TEST_CASE("names whose CRCs collide", "[sizes]") {
  REQUIRE(crc32("plumless") == crc32("buckeroo"));
  SizeTable shared(buildSizeTable(Totk, {{"plumless", 10}}));
  CHECK(shared.raise("buckeroo", 20));
  CHECK(shared.find("plumless") == 20);

  const Sizes byHash = {{"plumless", 10}};
  const Sizes byName = {{"buckeroo", 30}};
  CHECK(SizeTable(buildSizeTable(Totk, byHash, byName)).find("buckeroo") == 30);
  CHECK(SizeTable(buildSizeTable(BotwSwitch, byHash, byName)).find("buckeroo") == 10);
}

TEST_CASE("a damaged size table is refused with its place", "[sizes]") {
  const Bytes restbl = buildSizeTable(Totk, {{"a", 1}, {"b", 2}});
  const Bytes rstb = buildSizeTable(BotwWiiU, {{"a", 1}});
  const auto open = [](const Bytes& bytes) { return [=] { return SizeTable(bytes); }; };
  CHECK_FALSE(archive::isSizeTable("XLNK"));
  checkError(open("XLNK"), 0, "not a resource size table");
  checkError(open(restbl.substr(0, 16)), 14, "header");
  checkError(open(restbl.substr(0, 30)), 14, "cut short");
  checkError(open(rstb + "x"), 4, "numbers of entries");
  checkError(open(Bytes(restbl).replace(6, 1, "\2")), 6, "version 2");
  checkError(open(Bytes(restbl).replace(13, 1, "\2")), 10, "wide");
  checkError(open(Bytes(restbl).replace(22, 4, "\xFF\xFF\xFF\xFF")), 30, "out of order");

  test::RandomBytes random(1);
  const Bytes intact = buildSizeTable(GENERATE(BotwWiiU, Totk), {{"a", 1}}, {{"b", 2}});
  for (int i = 0; i < 500; ++i) {
    try {
      SizeTable table(random.damaged(intact));
      table.raise("c", 7);
      REQUIRE(SizeTable(table.write()).find("c") >= 7U);
    } catch (const Error& error) {
      REQUIRE(error.offset());
    }
  }
}

TEST_CASE("any run of raising and removing gives the table of what is left", "[sizes]") {
  const SizeTable::Game game = GENERATE(BotwWiiU, BotwSwitch, Totk);
  Sizes byHash = {{"0", 5}, {"1", 50}, {"2", 7}, {"3", 9}};
  Sizes byName = {{"4", 20}, {"5", 30}};
  SizeTable table(buildSizeTable(game, byHash, byName));
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the same every run
  for (int step = 0; step < 200; ++step) {
    const std::string name = std::to_string(random() % 12);
    Sizes& sizes = byName.contains(name) ? byName : byHash;
    if (random() % 3 == 0) {
      REQUIRE(table.remove(name) == (sizes.erase(name) == 1));
      REQUIRE_FALSE(table.find(name));
    } else {
      const auto size = static_cast<uint32_t>(random() % 100);
      table.raise(name, size);
      sizes[name] = std::max(sizes[name], size);
      REQUIRE(table.find(name) == sizes[name]);
    }
    REQUIRE(table.write() == buildSizeTable(game, byHash, byName));
  }
}

TEST_CASE("a size table tells its facts, and whether it suits a game", "[sizes]") {
  const auto format = makeSizeTableFormat();
  const auto factsOf = [](const ModelPtr& model) {
    std::string text;
    for (const Fact& fact : model->facts()) text += fact.text + "; ";
    return text;
  };
  const ModelPtr wiiU =
      format->read("t", buildSizeTable(BotwWiiU, {{"a", 1}, {"b", 2}}, {{"c", 3}}));
  CHECK(factsOf(wiiU) ==
        "resource size table (RSTB); The Legend of Zelda: Breath of the Wild; "
        "Wii U (big-endian); 2 by hash, 1 by name; ");
  CHECK(wiiU->check({.edition = archive::editionOf(BotwWiiU)}, Scrutiny::All).empty());
  CHECK(countErrors(wiiU->check({.edition = archive::editionOf(BotwSwitch)}, Scrutiny::Errors)) ==
        1);
  CHECK(countErrors(wiiU->check({.edition = {&totk()}}, Scrutiny::Errors)) == 1);
  CHECK(format->read("t", buildSizeTable(Totk, {}))->variant({}).kind == "size table");

  const Bytes sports = buildSizeTable(BotwSwitch, {}, {{"a", 1}}) + Bytes(128, '\0');
  for (const auto& [bytes, title] :
       {std::pair(sports, "Switch Sports"), {"RSTC", "Animal Crossing"}}) {
    CHECK(format->recognises(bytes));
    CHECK_THAT(factsOf(format->read("t", bytes)), Catch::Matchers::ContainsSubstring(title));
    CHECK(format->read("t", bytes)->check({}, Scrutiny::All).size() == 1);
  }
}

}  // namespace lw
