#pragma once

// The files that several mods give together, worked out one at a time.

#include <set>

#include "features/combination.h"
#include "features/mod/mod.h"
#include "project/file_merge.h"

namespace lw {

struct Ingredient {
  const Mod* mod = nullptr;
  const Mod::Part* part = nullptr;  // an option follows the main part of its mod

  std::string label() const;
};

struct BlendRules {
  Settlement settlement;
  const Mount* onto = nullptr;  // a newer game, whose changes count as those of the first mod

  // A file named for an older version of the game is refused, unless that version is at hand.
  bool allowsOlderVersions = false;

  // What a binary has that is derived, such as the order of its rows, is computed again.
  bool tidies = false;
};

class Blend {
 public:
  // Compares binaries with the game's, on every core. Conflicts and problems go to `outcome`.
  Blend(Project& project, std::vector<Ingredient> ingredients, BlendRules rules,
        Combination& outcome);

  // The game paths of files that may differ from the game's, and of those that were found not to.
  std::vector<std::string> paths() const;
  const std::vector<std::string>& unchanged() const { return unchanged_; }

  // For the indices of changes and conflicts.
  const std::vector<std::string>& labels() const { return labels_; }

  struct Result {
    std::optional<Bytes> original;  // that of the game which the result is for
    std::optional<Bytes> stored;    // nothing after an error or a conflict
    std::vector<size_t> mods;
  };

  // Problems and conflicts are noted only the first time.
  Result resolve(const std::string& gamePath);

  // Notes the conflicts of a merge, and gives its result if they are all settled.
  std::optional<Bytes> settle(const FileMerge& merge, const std::string& key);

 private:
  struct Input {
    size_t mod = 0;
    const Recipe* recipe = nullptr;
    std::string original;  // a game path
  };

  void addFiles(size_t mod);
  void dropUnchanged();
  std::optional<Bytes> readFrom(const Mount& game, const std::string& gamePath) const;
  bool isWithinOneMod(const Conflict& conflict) const;

  Project* project_;
  std::vector<Ingredient> ingredients_;
  BlendRules rules_;
  BuildRules building_;
  Combination* outcome_;
  std::vector<std::string> labels_;
  std::map<std::string, std::vector<Input>> files_;
  std::vector<std::string> unchanged_;
  std::map<std::string, std::vector<std::optional<size_t>>> sides_;  // of each merge so far
  std::set<std::string> resolved_;
};

}  // namespace lw
