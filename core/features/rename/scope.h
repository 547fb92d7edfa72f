#pragma once

// What a renaming is about, and which files it reaches.

#include "features/rename/mod_view.h"

namespace lw {

struct RenameScope {
  references::Renames renames;
  std::vector<ModView::Entry> files;  // not all of which need change
  Problems warnings;
};

// Throws InvalidFile or UsageError if there is no such thing, or the new name will not do.
RenameScope scopeOfRename(Project& project, const ModView& view, const std::string& from,
                          const std::string& to);

}  // namespace lw
