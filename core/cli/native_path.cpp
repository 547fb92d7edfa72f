#include "cli/native_path.h"

#include <algorithm>
#include <cstdlib>

namespace lw::cli {
namespace {

// Built for Node, the library knows only POSIX paths, even on Windows. wasm/node/files.ts takes
// "/C:/a" and "/UNC:/host/a" back to what they stand for.
std::string fromWindows(std::string path) {
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with("//")) return "/UNC:" + path.substr(1);
  return path.size() > 1 && path[1] == ':' ? "/" + path : path;
}

}  // namespace

std::filesystem::path toPath(std::string_view utf8) {
  static const bool kOnWindows = std::getenv("XLINK_WINDOWS_PATHS") != nullptr;
  const std::string path = kOnWindows ? fromWindows(std::string(utf8)) : std::string(utf8);
  return {std::u8string(path.begin(), path.end())};
}

std::string fromPath(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace lw::cli
