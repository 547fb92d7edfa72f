#pragma once

// Finding a game's schema, and what it says of files.

#include "features/params/param_resolution.h"
#include "project/project.h"

namespace lw {

// Of a folder, every file that looks like a part of one. A file brings the side files beside it.
// Gives warnings.
Problems loadSchema(Project& project, const std::string& path, param::Schema& schema);

// Where the parameter files at `path`, which is one of them, an archive or a folder, go against it.
// Each takes the place of what `problems` says of the same value.
void checkAgainstSchema(Project& project, const param::Schema& schema, const std::string& path,
                        Problems& problems);

// Calls `use` with the files around `path`, and the place of that among them.
void withSurroundings(Project& project, const std::string& path,
                      const std::function<void(ParamFiles&, const ParamPath&)>& use);

}  // namespace lw
