#include "features/sizes/size_update.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "formats/compression/yaz0.h"
#include "formats/compression/zstd_frame.h"
#include "game/size_rules.h"
#include "support/check_error.h"
#include "support/dictionary_builder.h"
#include "support/sarc_builder.h"
#include "support/shared_files.h"
#include "support/size_table_builder.h"

namespace lw {
namespace {

using archive::SizeTable;
using Catch::Matchers::ContainsSubstring;
using test::buildSarc;
using test::buildSizeTable;
using test::Sizes;
using enum SizeTable::Game;

const archive::Dictionaries kNoDictionaries;

Bytes filler(size_t size) { return Bytes(size, 'x'); }
Bytes yaz0(ByteView content) { return archive::yaz0::compress(content, 0); }
Bytes zstd(ByteView content) { return archive::zstd::compress(content, {}); }

SizeUpdate updateOf(SizeTable::Game game, const Sizes& sizes = {{"Other.byml", 64}}) {
  return SizeUpdate("table", buildSizeTable(game, sizes), kNoDictionaries);
}

Sizes neededBy(const SizeUpdate& update) {
  Sizes sizes;
  for (const SizeUpdate::Entry& entry : update.entries()) sizes[entry.name] = entry.needed;
  return sizes;
}

}  // namespace

TEST_CASE("an XLink database needs its rounded size and a constant", "[sizes]") {
  CHECK(xlinkEntry(archive::editionOf(BotwWiiU), 32) == 32 + 288);
  CHECK(xlinkEntry(archive::editionOf(BotwSwitch), 33) == 64 + 448);
  CHECK(xlinkEntry(archive::editionOf(Totk), 1) == 32 + 256);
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
      {BotwWiiU, "Mod\\content\\Map\\A.smubin", yaz0(plain), "Map/A.mubin", 128 + 388},
      {BotwWiiU, "Data/a.ssarc", yaz0(buildSarc({}, ByteOrder::Big)), "Data/a.sarc",
       packSize + 384},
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
      {Totk, "Model/a.bfres.mc", "x", "a number that its size needs"},
      {Totk, "README", "x", "not among the game's files"},
      {Totk, "exefs/main.npdm", "x", "not among the game's files"},
      {Totk, "Sound/a.bwav", "x", "without an entry"},
      {Totk, "romfs/Pack/ZsDic.pack.zs", "x", "without an entry"},
      {Totk, "System/Resource/T.rsizetable.zs", "x", "size table"},
      {Totk, "a.pack", "not an archive", "SARC"},
      {BotwWiiU, "System/Resource/T.srsizetable", "x", "size table"},
      {BotwWiiU, "Model/a.sbfres", "x", "without an entry"},
      {BotwWiiU, "a.sbelnk", yaz0(filler(99)).substr(0, 18), "Yaz0"},
      {BotwWiiU, "Pack/Bootup.pack", buildSarc({}, ByteOrder::Big), "without an entry"},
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
  update.add("A.pack",
             buildSarc({{"S.sbslnk", yaz0(filler(10))}, {"in.sbactorpack", yaz0(inner)}}));
  const auto entry = [&](std::string_view name) {
    return *std::ranges::find(update.entries(), name, &SizeUpdate::Entry::name);
  };
  CHECK_FALSE(entry("S.bslnk").raised);
  update.add("B.pack", buildSarc({{"S.sbslnk", yaz0(filler(1000))}}));
  update.add("C.pack", buildSarc({{"S.sbslnk", yaz0(filler(500))}}));

  const auto innerSize = static_cast<uint32_t>(roundUp(inner.size(), 32));
  REQUIRE(neededBy(update) == Sizes{{"S.bslnk", 1024 + 448},
                                    {"deep.byml", 32 + 448},
                                    {"in.bactorpack", innerSize + 512}});
  CHECK(entry("S.bslnk").before == 600);
  CHECK(entry("S.bslnk").raised);
  CHECK_FALSE(entry("deep.byml").raised);
  CHECK_FALSE(entry("in.bactorpack").before);
  CHECK(entry("in.bactorpack").raised);
  CHECK(std::ranges::any_of(update.skipped(), [](const SizeUpdate::Skipped& one) {
    return one.path.starts_with("A.pack//in.sbactorpack//0x");
  }));
  CHECK(SizeTable(update.save()).find("deep.byml") == 9000);
}

TEST_CASE("a size table is saved in its layers, untouched if nothing was raised", "[sizes]") {
  const Bytes file = archive::yaz0::compress(buildSizeTable(BotwWiiU, {{"a.belnk", 500}}), 0x80);
  SizeUpdate update("table", file, kNoDictionaries);
  update.add("a.belnk", filler(10));
  CHECK(update.save() == file);
  update.add("a.belnk", filler(320));
  CHECK(update.save() ==
        archive::yaz0::compress(buildSizeTable(BotwWiiU, {{"a.belnk", 608}}), 0x80));
  CHECK_THROWS_AS(SizeUpdate("table", yaz0("XLNK"), kNoDictionaries), InvalidFile);
  CHECK_THROWS_AS(SizeUpdate("table", file.substr(0, 18), kNoDictionaries), InvalidFile);
}

TEST_CASE("a missing dictionary leaves the update as it was", "[sizes]") {
  const Bytes dictionary = test::buildDictionary(7);
  const Bytes pack = buildSarc(
      {{"a.byml", "x"}, {"b.bwav", "x"}, {"c.byml.zs", archive::zstd::compress("x", dictionary)}});
  const Bytes table = buildSizeTable(Totk, {});
  archive::Dictionaries dictionaries;
  CHECK_THROWS_AS(SizeUpdate("table", archive::zstd::compress(table, dictionary), dictionaries),
                  archive::MissingDictionary);

  SizeUpdate update("table", table, dictionaries);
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
  CHECK((SizeUpdate(path, file, kNoDictionaries).save() == file));

  CHECK(table.raise("Invented/new.belnk", 4096));
  CHECK(table.write().size() == bare.size() + 8);
  CHECK(SizeTable(table.write()).find("Invented/new.belnk") == 4096);
}

TEST_CASE("a survey tells an entry that is too small from one that is only unsure", "[sizes]") {
  using enum SizeUpdate::Need::Fit;
  const SizeUpdate update = updateOf(Totk, {{"a.byml", 287}, {"b.byml", 288}, {"c.bgyml", 5000}});
  const Bytes pack = buildSarc(
      {{"a.byml", "x"}, {"b.byml", "x"}, {"c.bgyml", "x"}, {"d.bgyml", "x"}, {"e.byml", "x"}});
  std::map<std::string, SizeUpdate::Need::Fit> fits;
  for (const auto& need :
       update.survey(*placeOf("romfs/Pack/P.pack"), pack, buildSarc({{"e.byml", "x"}})).needs) {
    fits[need.name] = need.fit;
  }
  CHECK(fits == decltype(fits){{"Pack/P.pack", TooSmall},
                               {"a.byml", TooSmall},
                               {"b.byml", Enough},
                               {"c.bgyml", Unsure},
                               {"d.bgyml", TooSmall}});
  CHECK_FALSE(update.changed());
}

}  // namespace lw
