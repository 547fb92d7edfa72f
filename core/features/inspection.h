#pragma once

// What `info` and `check` say of files and folders.

#include "project/project.h"

namespace lw {

std::vector<Fact> factsOf(const Document& document);

// All that is wrong with a file. With a base, only what is new, unless `all` is set.
Problems checkDocument(const Document& document, bool all);

// What is wrong with each file of a folder that Linkwright can read.
Problems checkFolder(Project& project, const std::string& folder);

}  // namespace lw
