#include "workspace/resource_sizes.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "formats/compression/yaz0.h"
#include "formats/compression/zstd_frame.h"
#include "support/check_error.h"
#include "support/dictionary_builder.h"
#include "support/random_bytes.h"
#include "support/sarc_builder.h"
#include "support/shared_files.h"
#include "support/size_table_builder.h"

namespace lw {
namespace {

using archive::SizeTable;
using Catch::Matchers::ContainsSubstring;
using test::buildSarc;
using test::buildSizeTable;
using test::checkError;
using test::Sizes;
using enum SizeTable::Game;

const archive::Dictionaries kNoDictionaries;

Bytes filler(size_t size) { return Bytes(size, 'x'); }
Bytes yaz0(ByteView content) { return archive::yaz0::compress(content, 0); }
Bytes zstd(ByteView content) { return archive::zstd::compress(content, {}); }

SizeUpdate updateOf(SizeTable::Game game, const Sizes& sizes = {{"Other.byml", 64}}) {
  return SizeUpdate({"table", buildSizeTable(game, sizes)}, kNoDictionaries);
}

Sizes neededBy(const SizeUpdate& update) {
  Sizes sizes;
  for (const SizeUpdate::Entry& entry : update.entries()) sizes[entry.name] = entry.needed;
  return sizes;
}

}  // namespace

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

TEST_CASE("an XLink database needs its rounded size and a constant", "[sizes]") {
  CHECK(xlinkEntry(BotwWiiU, 32) == 32 + 288);
  CHECK(xlinkEntry(BotwSwitch, 33) == 64 + 448);
  CHECK(xlinkEntry(Totk, 1) == 32 + 256);
}

TEST_CASE("each type of file gets its name and its formula", "[sizes]") {
  struct Row {
    SizeTable::Game game;
    std::string path;
    Bytes file;
    std::string name;
    uint32_t needed;
  };
  const Bytes plain = filler(100);
  const Bytes pack = buildSarc({});
  const auto packSize = static_cast<uint32_t>(roundUp(pack.size(), 32));
  const std::vector<Row> rows = {
      {BotwWiiU, "content/ELink2/E.sbelnk", yaz0(plain), "ELink2/E.belnk", 128 + 288},
      {BotwWiiU, "Mod\\content\\Map\\A.smubin", yaz0(plain), "Map/A.mubin", 128 + 288},
      {BotwWiiU, "Data/a.ssarc", yaz0(pack), "Data/a.sarc", packSize + 384},
      {BotwSwitch, "./S.bslnk", plain, "S.bslnk", 128 + 448},
      {BotwSwitch, "contents/0100/romfs/A.sbyml", yaz0(plain), "A.byml", 128 + 448},
      {BotwSwitch, "a.sarc", pack, "a.sarc", packSize + 512},
      {BotwSwitch, "A.sbactorpack", yaz0(pack), "A.bactorpack", packSize + 512},
      {Totk, "RomFS/SLink2/s.110.bslnk.zs", zstd(plain), "SLink2/s.110.bslnk", 128 + 256},
      {Totk, "myromfs/a.byml", plain, "myromfs/a.byml", 128 + 256},
      {Totk, "a.casset.byml.zs", zstd(plain), "a.casset.byml", 128 + 448},
      {Totk, "Effect/static.esetb.byml", plain, "Effect/static.esetb.byml", 128 + 4096},
      {Totk, "Effect/a.esetb.byml", plain, "Effect/a.esetb.byml", 128 + 256},
      {Totk, "a.bgyml", plain, "a.bgyml", (128 + 2000) * 8},
      {Totk, "Pack/a.pack.zs", zstd(pack), "Pack/a.pack", packSize + 384},
      {Totk, "a.sarc.zs", zstd(pack), "a.sarc", packSize + 384},
  };
  for (const Row& row : rows) {
    INFO(row.path);
    SizeUpdate update = updateOf(row.game);
    update.add(row.path, row.file);
    CHECK(neededBy(update) == Sizes{{row.name, row.needed}});
    CHECK(SizeTable(update.save()).find(row.name) == row.needed);
  }
}

TEST_CASE("a file that gets no entry is listed with the reason", "[sizes]") {
  const std::vector<std::tuple<SizeTable::Game, std::string, Bytes, std::string>> rows = {
      {Totk, "Model/a.bfres.mc", "x", "no formula"},
      {Totk, "README", "x", "no formula"},
      {Totk, "Shader/a.sarc.zs", "x", "shader"},
      {Totk, "romfs/Pack/ZsDic.pack.zs", "x", "dictionaries"},
      {Totk, "System/Resource/T.rsizetable.zs", "x", "size table"},
      {Totk, "a.pack", "not an archive", "SARC"},
      {BotwWiiU, "System/Resource/T.srsizetable", "x", "size table"},
      {BotwWiiU, "a.bgyml", "x", "no formula"},
      {BotwWiiU, "a.sbelnk", yaz0(filler(99)).substr(0, 18), "Yaz0"},
      {BotwWiiU, "Pack/Bootup.pack", buildSarc({}), "without an entry"},
      {BotwSwitch, "Actor/ActorInfo.product.sbyml", "x", "without an entry"},
  };
  for (const auto& [game, path, file, reason] : rows) {
    INFO(path);
    SizeUpdate update = updateOf(game);
    update.add(path, file);
    CHECK(update.entries().empty());
    REQUIRE(update.skipped().size() == 1);
    CHECK(update.skipped()[0].path == path);
    CHECK_THAT(update.skipped()[0].reason, ContainsSubstring(reason));
  }
}

TEST_CASE("members of packs have their own entries, which cover the largest copy", "[sizes]") {
  const Bytes inner = buildSarc({{"/deep.byml", filler(1)}, {"hidden.byml", "x", false}});
  SizeUpdate update = updateOf(BotwSwitch, {{"S.bslnk", 600}, {"deep.byml", 9000}});
  update.add("A.pack", buildSarc({{"S.sbslnk", yaz0(filler(10))}, {"in.ssarc", yaz0(inner)}}));
  const auto entry = [&](std::string_view name) {
    return *std::ranges::find(update.entries(), name, &SizeUpdate::Entry::name);
  };
  CHECK_FALSE(entry("S.bslnk").raised);
  update.add("B.pack", buildSarc({{"S.sbslnk", yaz0(filler(1000))}}));
  update.add("C.pack", buildSarc({{"S.sbslnk", yaz0(filler(500))}}));

  const auto innerSize = static_cast<uint32_t>(roundUp(inner.size(), 32));
  REQUIRE(neededBy(update) ==
          Sizes{{"S.bslnk", 1024 + 448}, {"deep.byml", 32 + 448}, {"in.sarc", innerSize + 512}});
  CHECK(entry("S.bslnk").before == 600);
  CHECK(entry("S.bslnk").raised);
  CHECK_FALSE(entry("deep.byml").raised);
  CHECK_FALSE(entry("in.sarc").before);
  CHECK(entry("in.sarc").raised);
  CHECK(std::ranges::any_of(update.skipped(), [](const SizeUpdate::Skipped& one) {
    return one.path.starts_with("A.pack//in.ssarc//0x");
  }));
  CHECK(SizeTable(update.save()).find("deep.byml") == 9000);
}

TEST_CASE("a size table is saved in its layers, untouched if nothing was raised", "[sizes]") {
  const Bytes file = archive::yaz0::compress(buildSizeTable(BotwWiiU, {{"a.belnk", 500}}), 0x80);
  SizeUpdate update({"table", file}, kNoDictionaries);
  update.add("a.belnk", filler(10));
  CHECK(update.save() == file);
  update.add("a.belnk", filler(320));
  CHECK(update.save() ==
        archive::yaz0::compress(buildSizeTable(BotwWiiU, {{"a.belnk", 608}}), 0x80));
  CHECK_THROWS_AS(SizeUpdate({"table", yaz0("XLNK")}, kNoDictionaries), InvalidFile);
  CHECK_THROWS_AS(SizeUpdate({"table", file.substr(0, 18)}, kNoDictionaries), InvalidFile);
}

TEST_CASE("a missing dictionary leaves the update as it was", "[sizes]") {
  const Bytes dictionary = test::buildDictionary(7);
  const Bytes pack = buildSarc(
      {{"a.byml", "x"}, {"b.txt", "x"}, {"c.byml.zs", archive::zstd::compress("x", dictionary)}});
  const Bytes table = buildSizeTable(Totk, {});
  archive::Dictionaries dictionaries;
  CHECK_THROWS_AS(SizeUpdate({"table", archive::zstd::compress(table, dictionary)}, dictionaries),
                  archive::MissingDictionary);

  SizeUpdate update({"table", table}, dictionaries);
  CHECK_THROWS_AS(update.add("a.pack", pack), archive::MissingDictionary);
  CHECK(update.entries().empty());
  CHECK(update.skipped().empty());
  dictionaries.add(dictionary);
  update.add("a.pack", pack);
  CHECK(update.entries().size() == 3);
}

TEST_CASE("real size tables are rewritten exactly, and take a new entry", "[sizes][corpus]") {
  const auto [path, game] = GENERATE(
      std::pair("size-tables/botw-wiiu/ResourceSizeTable.product.srsizetable", BotwWiiU),
      std::pair("size-tables/botw-switch/ResourceSizeTable.product.srsizetable", BotwSwitch),
      std::pair("size-tables/totk/ResourceSizeTable.Product.110.rsizetable", Totk),
      std::pair("totk/romfs/System/Resource/ResourceSizeTable.Product.121.rsizetable.zs", Totk));
  INFO(path);
  const Bytes file = test::readShared(std::string("corpus/") + path);
  const Bytes bare = archive::peel(file, {}, kNoDictionaries).content;
  SizeTable table(bare);
  CHECK(table.game() == game);
  CHECK((table.write() == bare));
  CHECK((SizeUpdate({path, file}, kNoDictionaries).save() == file));

  CHECK(table.raise("Invented/new.belnk", 4096));
  CHECK(table.write().size() == bare.size() + 8);
  CHECK(SizeTable(table.write()).find("Invented/new.belnk") == 4096);
}

TEST_CASE("the formulas give the stock entries of real files", "[sizes][corpus]") {
  for (const std::string platform : {"wiiu", "switch"}) {
    SizeUpdate update({platform, test::readShared("corpus/size-tables/botw-" + platform +
                                                  "/ResourceSizeTable.product.srsizetable")},
                      kNoDictionaries);
    update.add("SLink2/SLink2DB.sbslnk", test::readShared("corpus/botw/SLink2DB.sbslnk"));
    update.add("Actor/Pack/Enemy_Guardian_A.sbactorpack",
               test::readShared("corpus/sarc/Enemy_Guardian_A.sbactorpack"));
    REQUIRE(update.entries().size() == 2);
    for (const SizeUpdate::Entry& entry : update.entries()) {
      INFO(platform << ' ' << entry.name);
      CHECK(entry.before == entry.needed);
    }
  }
}

}  // namespace lw
