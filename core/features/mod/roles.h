#pragma once

// A mod that is taken for the game loses its changes without a trace, so what shows such a slip
// stops the work. A dump may be partial, and needs no sign of its own. These throw InvalidFile.

#include "vfs/mount.h"

namespace lw {

// For any use: the game is not empty or a source, and has not changed places with the mod.
void requireRoles(Vfs& vfs, const Mount& game, const Mount& mod);

// For making a mod: the game's lowest layer is no finished mod.
void requireRealGame(Vfs& vfs, const Mount& game);

// Whether a folder has a file that mod managers and emulators know a mod by, and no dump has.
bool hasSignOfMod(Vfs& vfs, const std::string& folder);

}  // namespace lw
