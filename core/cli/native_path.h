#pragma once

// Between the UTF-8 paths of the command line and those of the file system.

#include <filesystem>
#include <string>

namespace lw::cli {

std::filesystem::path toPath(std::string_view utf8);
std::string fromPath(const std::filesystem::path& path);

}  // namespace lw::cli
