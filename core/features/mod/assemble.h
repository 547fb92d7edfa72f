#pragma once

// Makes a finished mod, with its size table and in the layout of its game, from one mod or several.

#include "features/combination.h"
#include "features/mod/copies.h"
#include "features/sizes/size_update.h"
#include "project/project.h"

namespace lw {

// What becomes of the errors that a check of the result finds.
enum class Checking : uint8_t {
  Strict,
  Lenient,  // they are only warnings
  None      // for a game that is only a stand-in, or a mod that is yet to be edited
};

struct AssemblyOrder {
  std::vector<std::string> mods;  // folders or zips
  std::string output;
  Settlement settlement;
  std::string onto;  // a newer version of the game
  bool changesAllCopies = false;

  // The options to merge in. With none, a mod that is given alone keeps its options as options.
  std::vector<std::string> options;

  Checking checking = Checking::Strict;

  // With a member's name, the result is only the packs whose copies of it have to change.
  OnlyCopies onlyCopies;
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
