#pragma once

#include "features/params/param_files.h"
#include "project/project.h"

namespace lw {

// The files around one file, which are a mod's, over those of the game. Either may be unpacked.
class Surroundings {
 public:
  // With `foldersAreWhole`, a member that an unpacked archive lacks is not looked for in the game.
  Surroundings(Project& project, const std::string& file, bool foldersAreWhole);

  // What to ask for to get that file.
  const ParamPath& input() const { return input_; }

  HostFile read(const std::string& path) const;

 private:
  HostFile readOrList(const std::string& path) const;

  Project* project_;
  bool foldersAreWhole_;
  ParamPath input_;
  std::string inputKey_;  // of the file or the folder on the host
  std::string inputFile_;
  std::vector<std::string> roots_;
};

}  // namespace lw
