#pragma once

// Searches any number of files, on every core, in bounded memory.

#include "features/search/query.h"
#include "project/project.h"

namespace lw::search {

// Is given what each file has, in the order of the files and one call at a time, but from any
// thread. It ends the search by throwing.
using Taker = std::function<void(const Hits& hits, const Problems& warnings)>;

// A damaged file gives a warning. If a dictionary of the game is missing, the other files are
// searched, and then that is thrown. A file's name is what follows `folder`.
void searchFiles(Project& project, std::span<const std::string> paths, std::string_view folder,
                 const Query& query, const Taker& take);

// Or a zip. Litter is left out.
void searchFolder(Project& project, const std::string& folder, const Query& query,
                  const Taker& take);

// Throws InvalidFile if it is damaged, and warns of a member that is.
void searchFile(Project& project, File file, const Query& query, const Taker& take);

}  // namespace lw::search
