#pragma once

// What a mod really does to its game.

#include "project/project.h"

namespace lw {

struct ModFile {
  std::string path;  // in the game; "exefs/..." for what lies beside it
  std::string option;
  bool isNew = false;
  size_t changes = 0;
};

struct ModComparison {
  std::vector<ModFile> files;
  size_t unchanged = 0;  // files that were only saved again
  std::vector<Change> changes;
  Problems warnings;
};

// An option is compared with its main part.
ModComparison compareMod(Project& project, const std::string& mod);

// Writes the mod's source: a patch for each file of the game that it changes, and new files as
// text. Its changes are not listed.
ModComparison writeSource(Project& project, const std::string& mod, const std::string& output);

}  // namespace lw
