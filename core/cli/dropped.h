#pragma once

// `xlink FILE...`, which is what dropping files on the program runs.

#include "cli/commands.h"

namespace lw::cli {

// For each file, the arguments that convert it. None, if the first word may be a command.
std::vector<std::vector<std::string>> conversionsOfDropped(std::vector<std::string> arguments);

// Without an output, a text becomes a binary of its original's name, which is never replaced, and
// an archive without a database becomes a folder.
int runDropped(const Run& run);

}  // namespace lw::cli
