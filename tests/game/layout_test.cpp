#include "game/layout.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "base/format.h"
#include "base/spelling.h"

namespace lw {
namespace {

std::string inWords(const Edition& edition) {
  return lw::format("{} {}", edition.game != nullptr ? edition.game->familiarName : "?",
                    edition.platform != nullptr ? edition.platform->familiarName : "?");
}

}  // namespace

TEST_CASE("the root of every layout is found, in any letter case", "[game]") {
  struct Row {
    std::string root;
    std::string edition;
    bool dlc = false;
    std::string option;
  };
  for (const Row& row : std::initializer_list<Row>{
           {"romfs/", "? switch"},
           {"./romfs/./", "? switch"},
           {"My romfs mod/RomFS/", "? switch"},
           {"romfs/Mod/romfs/", "? switch"},
           {"/content/Sound/Mod/romfs/", "? switch"},
           {"atmosphere/contents/0100F2C0115B6000/romfs/", "totk switch"},
           {"C:/yuzu/load/0100F2C0115B6000/Mod/romfs/", "totk switch"},
           {"Dump [0100F2C0115B6000]/romfs/", "totk switch"},
           {"atmosphere/titles/01007EF00011E000/romfs/", "botw switch"},
           {"Mod/01007EF00011F001/romfs/", "botw switch", true},
           {"mods/contents/01007EF00011F002/Mod/romfs/", "botw switch", true},
           {"load/01007EF00011E000/Mod/01007EF00011E001/romfs/", "botw switch", true},
           {"Content/", "? wiiu"},
           {"/content/Mod/content/", "? wiiu"},
           {"romfs/Mod/content/", "? wiiu"},
           {"Mod/Aoc/0010/", "botw wiiu", true},
           {"aoc/content/0010/", "botw wiiu", true},
           {"aoc/", "botw wiiu", true},
           {"/mlc01/usr/title/0005000E/101C9400/content/", "botw wiiu"},
           {"/mlc01/usr/title/0005000C/101C9500/content/0010/", "botw wiiu", true},
           {"Mod/Options/colours/red/romfs/", "? switch", false, "colours/red"},
           {"options/red/content/", "? wiiu", false, "red"},
           {"options/red/aoc/0010/", "botw wiiu", true, "red"},
           {"options/red/01007EF00011F001/romfs/", "botw switch", true, "red"},
           {"options/a/b/c/romfs/", "? switch"},
       }) {
    for (const std::string& root : {row.root, lowerCase(row.root)}) {
      CAPTURE(root);
      const std::optional<Place> place = placeOf(root + "Pack/content/A.pack");
      REQUIRE(place);
      CHECK(place->root == root);
      CHECK(place->path == "Pack/content/A.pack");
      CHECK(inWords(place->edition) == row.edition);
      CHECK(place->dlc == row.dlc);
      CHECK(place->option == row.option);
    }
  }
}

TEST_CASE("a name that only looks like a root is none", "[game]") {
  for (const char* path : {"", "/", "romfs", "Pack/A.pack", "My romfs mod/A.byml", "0010/Map/A",
                           "aoc/notes.txt", "/content/work/x.byml", "D:/content/x.byml"}) {
    CAPTURE(path);
    CHECK(!placeOf(path));
  }
  CHECK(placeOf("content/x.byml")->path == "x.byml");
  CHECK(placeOf("/mods/romfs/")->path.empty());
}

TEST_CASE("the root that a mod should have is read back as that edition's", "[game]") {
  for (const ByteOrder order : {ByteOrder::Big, ByteOrder::Little}) {
    for (const bool dlc : {false, true}) {
      const auto place = placeOf(rootFolderOf({&botw(), &platformOf(order)}, dlc) + "Map/A");
      CHECK(place->dlc == dlc);
      CHECK(place->edition.platform->order == order);
    }
  }
  CHECK(rootFolderOf({&botw()}, false) == "01007EF00011E000/romfs/");
  CHECK(rootFolderOf({&totk()}, false) == "romfs/");
}

TEST_CASE("litter is told from a mod's files", "[game]") {
  for (const char* path : {".git/config", "a/._B.smubin", "__MACOSX/content/B", "a/thumbs.DB",
                           "desktop.ini", "a.yml~", "a.BAK", "a.orig", "a.rej", "a.swp", "a.tmp"}) {
    CAPTURE(path);
    CHECK(isLitter(path));
  }
  for (const char* path : {"../mod/a.byml", "./a.byml", "/bool_data_0.bgdata", "a.bak.byml"}) {
    CAPTURE(path);
    CHECK(!isLitter(path));
  }
}

TEST_CASE("a path shows no more of its game than it can", "[game]") {
  CHECK(inWords(editionOfGamePath("pack/zsdic.pack.zs")) == "totk switch");
  CHECK(inWords(editionOfGamePath("RSDB/ActorInfo.Product.100.rstbl.byml.zs")) == "? switch");
  CHECK(inWords(editionOfGamePath("Actor/Pack/Lamp.sbactorpack")) == "botw ?");
  CHECK(inWords(editionOfGamePath("Map/A.smubin.yml")) == "botw ?");
  CHECK(inWords(editionOfGamePath("Sound/A.byml")) == "? ?");
}

TEST_CASE("a mod's name stays one value of rules.txt", "[game]") {
  const std::string rules = cemuRules("A/B #2\nversion = 1");
  CHECK(std::ranges::count(rules, '\n') == 6);
  CHECK(rules.find("Wild/Mods/A B  2") != std::string::npos);
  CHECK(rules.ends_with("\nversion = 7\n"));
}

}  // namespace lw
