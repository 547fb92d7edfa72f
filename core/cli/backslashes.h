#pragma once

// The core parts folders by forward slashes alone. These change nothing but on Windows.

#include "cli/options.h"

namespace lw::cli {

void useForwardSlashes(std::string& path);

// Only in what names a file: a value or a text to find keeps its backslashes.
void useForwardSlashes(Options& options);

}  // namespace lw::cli
