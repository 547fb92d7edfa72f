#pragma once

// Adds a new actor of Tears of the Kingdom to a mod's source, as a copy of another.

#include "project/project.h"

namespace lw {

struct CloneOrder {
  std::string donor;  // an actor of the game or of the source
  std::string name;
  std::string output;  // the folder of the source, which need not exist
  bool ownEffects = false;
  bool ownSounds = false;
};

struct Cloned {
  std::vector<std::string> created;  // files of the source
  std::vector<std::string> amended;
  std::vector<std::string> copied;  // for people, as are the next
  std::vector<std::string> left;
  Problems warnings;
};

// Writes all or nothing.
Cloned cloneActor(Project& project, const CloneOrder& order);

}  // namespace lw
