#include "vfs/mount.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/memory_host.h"
#include "support/zips.h"

namespace lw::test {
namespace {

using Listing = std::map<std::string, std::string>;
using Names = std::vector<std::string>;

// Each file holds its own path.
struct Folders {
  // Gives the folder, or the zip, that has these files.
  std::string make(const Names& paths, bool isZip = false) {
    ZipFiles files;
    for (const std::string& path : paths) files[path] = path;
    if (isZip) {
      host.files["home/mod.zip"] = zipOf(files);
      return "home/mod.zip";
    }
    for (const auto& [path, bytes] : files) host.files["home/mod/" + path] = bytes;
    return "home/mod";
  }

  Mount mod(const Names& paths, bool isZip) {
    return {vfs, {make(paths, isZip)}, Mount::Role::Mod};
  }

  // Where each of the game's paths comes from, without litter.
  Listing listing(const Mount& mount, std::string_view option = {}) {
    Listing all;
    for (const auto& [gamePath, path] : mount.files(option)) {
      CHECK(mount.locate(gamePath, option) == path);
      CHECK(mount.gamePathOf(path) == gamePath);
      if (!isLitter(gamePath)) all[gamePath] = vfs.read(path);
    }
    return all;
  }

  MemoryHost host;
  Vfs vfs{host};
};

TEST_CASE_METHOD(Folders, "a mod's root is found in every layout", "[vfs]") {
  const std::string root =
      GENERATE("", "romfs/", "RomFS/", "My Mod/romfs/", "My romfs mod/v2/romfs/", "content/",
               "Content/", "Pack for Cemu/content/", "atmosphere/contents/0100F2C0115B6000/romfs/",
               "atmosphere/titles/0100F2C0115B6000/romfs/", "load/0100F2C0115B6000/My Mod/romfs/",
               "mods/contents/0100f2c0115b6000/My Mod/romfs/", "01007EF00011E000/romfs/",
               "sdcard/atmosphere/contents/01007ef00011e000/romfs/");
  const bool isZip = GENERATE(false, true);
  CAPTURE(root, isZip);
  const Mount mount = mod({root + "Pack/A.pack", root + "Pack/Actor/B.pack"}, isZip);
  CHECK(listing(mount) == Listing{{"Pack/A.pack", root + "Pack/A.pack"},
                                  {"Pack/Actor/B.pack", root + "Pack/Actor/B.pack"}});
  CHECK(mount.options().empty());
  CHECK(mount.namesIn("Pack") == Names{"A.pack"});
  CHECK(mount.hasFolder("Pack/Actor"));
  CHECK_FALSE(mount.hasFolder("Pack/Act"));
  CHECK_FALSE(mount.locate("Pack"));
}

TEST_CASE_METHOD(Folders, "DLC is a part of the same mod", "[vfs]") {
  const auto [main, dlc] = GENERATE(
      table<std::string, std::string>({{"content/", "aoc/0010/"},
                                       {"content/", "aoc/content/0010/"},
                                       {"Mine/content/", "Mine/aoc/0010/"},
                                       {"01007EF00011E000/romfs/", "01007EF00011F001/romfs/"},
                                       {"01007ef00011e000/romfs/", "01007ef00011f002/romfs/"},
                                       {"01007EF00011E000/romfs/", "01007EF00011E001/romfs/"},
                                       {"atmosphere/titles/01007EF00011E000/romfs/",
                                        "atmosphere/titles/01007EF00011E002/romfs/"}}));
  const bool isZip = GENERATE(false, true);
  CAPTURE(main, dlc, isZip);
  const Mount mount = mod({main + "Map/a", dlc + "Map/a", "rules.txt"}, isZip);
  CHECK(listing(mount) == Listing{{"Map/a", main + "Map/a"}, {"aoc/0010/Map/a", dlc + "Map/a"}});
  CHECK(mount.options().empty());
  CHECK(mount.hasFolder("aoc/0010/Map"));
}

TEST_CASE_METHOD(Folders, "options are kept apart from the main part", "[vfs]") {
  const auto [main, root, option] = GENERATE(table<std::string, std::string, std::string>(
      {{"romfs/", "options/Colours/Red/romfs/", "Colours/Red"},
       {"Mine/romfs/", "Mine/options/Colours/Red/romfs/", "Colours/Red"},
       {"content/", "options/Red/content/", "Red"},
       {"01007EF00011E000/romfs/", "options/Red/01007EF00011E000/romfs/", "Red"}}));
  const bool isZip = GENERATE(false, true);
  CAPTURE(root, isZip);
  const Mount mount = mod({main + "Pack/a", root + "Pack/a", root + "Pack/b"}, isZip);
  CHECK(mount.options() == Names{option});
  CHECK(listing(mount) == Listing{{"Pack/a", main + "Pack/a"}});
  CHECK(listing(mount, option) ==
        Listing{{"Pack/a", root + "Pack/a"}, {"Pack/b", root + "Pack/b"}});
  CHECK(mount.namesIn("Pack") == Names{"a"});
}

TEST_CASE_METHOD(Folders, "several wrappers are options, with no main part", "[vfs]") {
  const Mount mount = mod(
      {"Mine/Easy/content/Pack/a", "Mine/Easy/aoc/0010/Pack/a", "Mine/More/Hard/content/Pack/a"},
      GENERATE(false, true));
  CHECK(mount.options() == Names{"Easy", "More/Hard"});
  CHECK(listing(mount).empty());
  CHECK(listing(mount, "Easy").size() == 2);
  CHECK(listing(mount, "More/Hard") == Listing{{"Pack/a", "Mine/More/Hard/content/Pack/a"}});
}

TEST_CASE_METHOD(Folders, "litter, code and notes are neither roots nor options", "[vfs]") {
  const Mount mount = mod({"Mine/romfs/Pack/a", "Mine/romfs/Pack/._a", "Mine/romfs/.DS_Store",
                           "__MACOSX/Mine/romfs/Pack/._a", ".git/romfs/Pack/a", "Mine/exefs/a.ips",
                           "Mine/cheats/a.txt", "README.md"},
                          GENERATE(false, true));
  CHECK(mount.roots().size() == 1);
  CHECK(mount.options().empty());
  CHECK(listing(mount) == Listing{{"Pack/a", "Mine/romfs/Pack/a"}});
}

TEST_CASE_METHOD(Folders, "a folder at or below a root keeps its place in the game", "[vfs]") {
  const std::string top =
      make({"content/Actor/Pack/a", "content/Actor/b", "aoc/0010/Map/c"}, GENERATE(false, true));
  const auto below = [&](const std::string& folder) {
    return listing({vfs, {top + folder}, Mount::Role::Mod});
  };
  CHECK(below("/content").size() == 2);
  CHECK(below("/content/Actor/Pack") == Listing{{"Actor/Pack/a", "content/Actor/Pack/a"}});
  CHECK(below("/content/Actor/Pack/") == Listing{{"Actor/Pack/a", "content/Actor/Pack/a"}});
  CHECK(below("/aoc") == Listing{{"aoc/0010/Map/c", "aoc/0010/Map/c"}});
  CHECK(below("/aoc/0010/Map") == Listing{{"aoc/0010/Map/c", "aoc/0010/Map/c"}});
}

TEST_CASE_METHOD(Folders, "a game's update lies over it, and its DLC beside it", "[vfs]") {
  const auto [base, update, dlc] = GENERATE(table<std::string, std::string, std::string>(
      {{"00050000/101c9400/content/", "0005000e/101c9400/content/",
        "0005000c/101c9400/content/0010/"},
       {"Zelda/content/", "An Update/content/", "DLC/content/0010/"},
       {"01007EF00011E000/romfs/", "01007EF00011E800/romfs/", "01007EF00011F001/romfs/"}}));
  CAPTURE(base);
  const std::string top = make(
      {base + "Pack/a", base + "Pack/b", update + "Pack/b", update + "Pack/c", dlc + "Pack/a"});
  const Mount game =
      GENERATE(false, true)
          ? Mount(vfs, {top}, Mount::Role::Game)
          : Mount(vfs, {inFolder(top, base), inFolder(top, update), inFolder(top, dlc)},
                  Mount::Role::Game);
  CHECK(listing(game) == Listing{{"Pack/a", base + "Pack/a"},
                                 {"Pack/b", update + "Pack/b"},
                                 {"Pack/c", update + "Pack/c"},
                                 {"aoc/0010/Pack/a", dlc + "Pack/a"}});
  CHECK(game.namesIn("Pack") == Names{"a", "b", "c"});
  CHECK(game.options().empty());
  CHECK_FALSE(game.gamePathOf("home/other/Pack/a"));
}

TEST_CASE_METHOD(Folders, "only a folder or a zip can be mounted", "[vfs]") {
  using Catch::Matchers::ContainsSubstring;
  host.files = {{"a.txt", "text"}, {"b.zip", "no zip"}};
  CHECK_THROWS_WITH(Mount(vfs, {"absent"}, Mount::Role::Mod), ContainsSubstring("no such folder"));
  CHECK_THROWS_WITH(Mount(vfs, {"a.txt"}, Mount::Role::Mod), ContainsSubstring("not a folder"));
  CHECK_THROWS_AS(Mount(vfs, {"b.zip"}, Mount::Role::Mod), InvalidFile);
}

}  // namespace
}  // namespace lw::test
