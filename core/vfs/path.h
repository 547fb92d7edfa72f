#pragma once

#include "vfs/layers.h"

namespace lw {

// A file of the host or of a zip, and the members that lead from there into archives.
struct Path {
  std::string file;
  archive::MemberPath members;

  // "A.pack//inner.sarc//member"
  std::string text() const;
};

// "a/b" gives "b", and "a", or "" if there is no folder.
std::string_view fileNameOf(std::string_view path);
std::string folderOf(std::string_view path);

// ".byml" for "a/b.c.byml", or "".
std::string_view extensionOf(std::string_view path);

std::string inFolder(std::string_view folder, std::string_view path);

// What follows "folder/" in `path`, if it is in that folder.
std::optional<std::string_view> pathBelow(std::string_view folder, std::string_view path);

}  // namespace lw
