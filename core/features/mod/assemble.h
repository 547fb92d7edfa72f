#pragma once

// Makes a finished mod, with its size table and in the layout of its game, from one mod or several.

#include "features/combination.h"
#include "features/sizes/size_update.h"
#include "project/project.h"

namespace lw {

struct AssemblyOrder {
  std::vector<std::string> mods;  // folders or zips
  std::string output;
  Settlement settlement;
  std::string onto;  // a newer version of the game
  bool changesAllCopies = false;

  // The options to merge in. With none, a mod that is given alone keeps its options as options.
  std::vector<std::string> options;

  bool force = false;  // the errors that a check of the result finds are only warnings

  // For a game that is only a stand-in, against which nothing can be checked.
  bool isUnchecked = false;
};

struct Assembly {
  Combination outcome;            // only the changes that conflict
  std::vector<std::string> mods;  // what its indices stand for
  std::vector<std::string> files;
  std::optional<SizeUpdate> sizes;
};

// Writes nothing unless the outcome has succeeded.
Assembly assemble(Project& project, const AssemblyOrder& order);

}  // namespace lw
