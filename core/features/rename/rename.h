#pragma once

// Renames a member or a user in a mod's folder, and mends all that refers to it.

#include "project/transaction.h"

namespace lw {

struct Renamed {
  struct Written {
    enum class Kind : uint8_t { Changed, Added, Removed };

    std::string path;
    Kind kind = Kind::Changed;
  };

  std::vector<Change> changes;  // each `file` is a game path, and may go on to a member
  std::vector<Written> files;
  Problems warnings;
  std::vector<Backup> backups;
};

// `from` is a member, by its path or its name alone, or a user of both databases, or of one after
// "elink:" or "slink:". Every file keeps its form, and those of the game are added as patches. All
// are written or none. Throws InvalidFile or UsageError.
Renamed renameInMod(Project& project, const std::string& folder, const std::string& from,
                    const std::string& to);

}  // namespace lw
