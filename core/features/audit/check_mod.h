#pragma once

// Checks a whole mod against the project's game, and mends it.

#include "features/audit/finding.h"
#include "project/project.h"

namespace lw::audit {

// Whether a folder or a zip is laid out as a mod of the project's game, and is not that game.
bool isModOfGame(Project& project, const std::string& folder);

// Every finding by itself; see `folded`.
Findings checkMod(Project& project, const std::string& folder);

// Applies the fixes of these findings to the mod's folder, all or none. Each file keeps its form.
// Gives the findings that have been mended. Throws InvalidFile.
Findings fixMod(Project& project, const std::string& folder, Findings findings);

}  // namespace lw::audit
