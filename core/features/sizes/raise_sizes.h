#pragma once

#include "features/sizes/size_update.h"
#include "project/project.h"

namespace lw {

// A table with the entries that the files of a mod's folder or zip need. With the project's game,
// what is unchanged keeps its entry.
SizeUpdate raiseSizes(Project& project, const std::string& table, const std::string& folder);

}  // namespace lw
