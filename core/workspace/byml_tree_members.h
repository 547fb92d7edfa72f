#pragma once

// What unpacking and rebuilding a tree must agree on.

#include "formats/sarc/sarc.h"
#include "workspace/byml_tree.h"
#include "workspace/byml_tree_names.h"

namespace lw {

// What follows a file's name in the tree, unless it is an archive.
std::string_view treeEndingOf(Content content);

// Where the members of an archive are in its folder.
struct TreeMembers {
  struct Entry {
    std::string path;  // without treeEndingOf(content)
    Content content = Content::Other;
  };

  TreeMembers(const archive::Sarc& sarc, const archive::Dictionaries& dictionaries);

  std::vector<Entry> entries;  // in the archive's order
  TreeNames names;
};

}  // namespace lw
