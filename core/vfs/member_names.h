#pragma once

// How the members of an archive are named as the files of a folder.

#include <string>

#include "base/hash_map.h"

namespace lw {

// A member's name as a relative path that stays in its folder and that Windows can hold. What is
// in the way becomes %XX. Ordinary names do not change.
std::string escapeMemberName(std::string_view name);
std::string unescapeMemberName(std::string_view path);

// Gives the members of one archive paths that differ even where letter case does not count.
class TreeNames {
 public:
  // A name that is taken, or too long, gets "%~2" or the like before `ending`.
  std::string add(std::string_view member, std::string_view ending);

  bool isFolder(const std::string& path) const { return folderPaths_.contains(path); }

 private:
  std::string claim(const std::string& folder, std::string_view name, std::string_view ending);

  HashMap<std::string, size_t> taken_;         // in lower case, with the last number given
  HashMap<std::string, std::string> folders_;  // the path that each was given
  HashSet<std::string> folderPaths_;
};

}  // namespace lw
