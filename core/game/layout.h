#pragma once

// How mods and dumps are laid out: which folder stands for the root of the game's files.

#include <optional>
#include <string>

#include "game/games.h"

namespace lw {

// Where a file of a mod or a dump is in the game.
struct Place {
  std::string root;  // all that precedes `path`, as spelt: "My Mod/01007EF00011F001/romfs/"
  std::string path;  // below the root: "Pack/Bootup.pack"
  bool dlc = false;
  std::string option;  // "" for the main part, else such as "Colours/Red"
  Edition edition;     // as far as the names of the root's folders tell
};

// `path` has forward slashes, and may be absolute. A folder's ends in one. Gives nothing if no root
// folder is in it. In an absolute path, `content` is one only if a top folder of a game follows.
std::optional<Place> placeOf(std::string_view path);

// What editors, version control and file managers leave about. Give the path from the folder that
// is being listed, since a mod may well be below a hidden one.
bool isLitter(std::string_view path);

// What a mod should have: "romfs/", "content/", "aoc/0010/", "01007EF00011E000/romfs/", ...
std::string rootFolderOf(const Edition& edition, bool dlc);

// What a path below a root shows, if anything. What several games have, such as RSDB/ActorInfo,
// shows only the console. A file's text ("X.smubin.yml") shows as much as the file.
Edition editionOfGamePath(std::string_view path);

// Whether a known game has such a folder directly below its root, in any letter case.
bool isTopFolder(std::string_view name);

// The game's own spelling of such a folder, or nothing.
std::optional<std::string_view> topFolderNamed(std::string_view name);

// The rules.txt without which Cemu ignores a mod of Breath of the Wild.
std::string cemuRules(std::string_view modName);

}  // namespace lw
