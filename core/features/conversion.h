#pragma once

// Between binaries and their texts: one file, an archive or a folder.

#include "project/transaction.h"

namespace lw {

struct Conversion {
  std::string input;
  Output output;  // without a path, an ending is added to the input's
  std::string base;
  Edition edition;
  Output::Form inputForm = Output::Form::AsNamed;  // what the input must be
};

struct Written {
  Problems warnings;
  std::vector<Backup> backups;
};

Written convert(Project& project, Conversion order);

// Saves all of them or none. It tries again if another run changes the same archive meanwhile.
std::vector<Backup> writeDocuments(Project& project,
                                   const std::vector<std::pair<Document*, Output>>& outputs);

}  // namespace lw
