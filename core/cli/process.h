#pragma once

// What the command was started with, in UTF-8; posix/ and windows/ have it.

#include <span>
#include <string>
#include <vector>

namespace lw::cli {

// Without the program's name.
std::vector<std::string> argumentsOf(std::span<char*> ofMain);

// The path that a variable of the environment holds, or "".
std::string pathInEnvironment(const char* name);

// Whether a backslash parts folders, as in the npm package on Windows too.
bool hasWindowsPaths();

}  // namespace lw::cli
