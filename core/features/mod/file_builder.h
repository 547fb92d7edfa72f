#pragma once

// Builds one file of the game from its recipe. Files are as they are stored.

#include "features/mod/recipes.h"
#include "project/archive/archive_format.h"

namespace lw {

struct BuildRules {
  // An unpacked folder has all of an archive's members, and a mod's source only those it changes.
  bool foldersAreWhole = false;
  OnMismatch onMismatch = OnMismatch::Fail;
  Edition edition;  // for files that the original lacks

  // Files near a new one, for a game whose habits are not known.
  std::function<std::vector<ModelPtr>(const std::string& name, const Format& format)> findExamples;
};

// Gives the original's bytes if nothing differs, and nothing after an error. Errors are added to
// `problems`, so that one run shows those of every member.
std::optional<Bytes> buildFile(const Catalogue& catalogue, const BuildRules& rules,
                               const std::string& name, const Recipe& recipe,
                               std::optional<ByteView> original, Problems& problems);

}  // namespace lw
