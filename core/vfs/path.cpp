#include "vfs/path.h"

#include <algorithm>

#include "base/format.h"

namespace lw {

std::string Path::text() const {
  return members.empty() ? file : file + "//" + archive::joinMember(members);
}

std::string_view fileNameOf(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string folderOf(std::string_view path) {
  path.remove_suffix(fileNameOf(path).size());
  while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  return std::string(path);
}

std::string_view extensionOf(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  return name.substr(std::min(name.rfind('.'), name.size()));
}

std::string inFolder(std::string_view folder, std::string_view path) {
  const bool needsSlash = !folder.empty() && !path.empty() && !folder.ends_with('/');
  return lw::format("{}{}{}", folder, needsSlash ? "/" : "", path);
}

std::optional<std::string_view> pathBelow(std::string_view folder, std::string_view path) {
  while (folder.ends_with('/')) folder.remove_suffix(1);
  if (!path.starts_with(folder)) return std::nullopt;
  path.remove_prefix(folder.size());
  if (path.empty()) return path;
  return path.starts_with('/') ? std::optional(path.substr(1)) : std::nullopt;
}

}  // namespace lw
