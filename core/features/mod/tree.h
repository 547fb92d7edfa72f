#pragma once

// A folder or an archive as a tree of texts, and back. Both give warnings, and write all or
// nothing.

#include "project/project.h"

namespace lw {

Problems unpackFolder(Project& project, const std::string& folder, const std::string& output);
Problems unpackArchive(Project& project, File archive, const std::string& output);

// The files of a tree that differ from those of `base`, under the same paths. If `base` is an
// archive, the tree is its members. `edition` is for files that the base lacks.
Problems rebuildTree(Project& project, const std::string& tree, const std::string& base,
                     const std::string& output, Edition edition);

}  // namespace lw
