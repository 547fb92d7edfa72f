#pragma once

// A mod over its game, as the game would load it. Files are built when they are asked for.

#include "features/mod/mod.h"
#include "features/references/references.h"

namespace lw {

class ModView {
 public:
  // One of the mod's files, or without a recipe one of the game's.
  struct Entry {
    std::string gamePath;
    const Recipe* recipe = nullptr;
  };

  ModView(Project& project, const std::string& folder);

  const Mod& mod() const { return mod_; }
  const BuildRules& rules() const { return rules_; }

  // Those that may be of a format that is known.
  const std::vector<Entry>& ownFiles() const { return own_; }

  // Whether the game's file is still loaded: the mod has none, nor the game a newer one.
  bool loadsFromGame(const std::string& gamePath) const;

  // Of those, the ones with a reference to any of `things`, which have the same stem.
  std::vector<std::string> gameFilesNaming(std::vector<references::Thing> things,
                                           Problems& damage) const;

  std::optional<Bytes> originalOf(const std::string& gamePath) const;

  // The model is null if no format knows it. Throws InvalidFile.
  Binary open(const Entry& entry) const;

  // Where the mod would have a file.
  std::string pathFor(const std::string& gamePath) const;

 private:
  Project* project_;
  Mod mod_;
  BuildRules rules_;
  std::vector<Entry> own_;
};

}  // namespace lw
