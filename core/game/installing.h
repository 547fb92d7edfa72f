#pragma once

// Where a finished mod goes. This is from mods' own instructions, and has not been tried.

#include <string>
#include <vector>

#include "game/games.h"

namespace lw {

struct Installing {
  std::string where;  // an emulator, a console or a mod manager
  std::string how;
};

// For a mod that is laid out as `rootFolderOf` says.
std::vector<Installing> waysToInstall(const Edition& edition);

}  // namespace lw
