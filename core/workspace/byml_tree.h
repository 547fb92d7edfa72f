#pragma once

// Turning a game's file into its part of a readable tree, and back. See byml_tree_names.h for the
// names. These throw InvalidFile or archive::MissingDictionary, and can then be called again.

#include <functional>
#include <map>

#include "workspace/byml_file.h"
#include "workspace/file_content.h"

namespace lw {

// What a file's content becomes: Byml, Database, Archive, or Other for what stays as it is.
Content treeContentOf(ByteView file, const archive::Dictionaries& dictionaries);

struct Unpacked {
  struct File {
    std::string path;  // to follow the file's own name: "", ".yml", "/Actor/Bow.bgyml.yml"
    Bytes bytes;
  };

  std::vector<File> files;
  Problems warnings;  // a damaged file is one, and stays as it is
};

Unpacked unpackToTree(Workspace& workspace, InputFile file);

// What an original has in one folder, or in one archive, by the paths of the tree.
struct Originals {
  std::function<std::optional<Content>(const std::string&)> contentAt;
  std::function<bool(const std::string&)> isFolder;
};

// The paths of a tree by the file that they stand for, each as what follows that file's name.
// Hidden files and backups that the original lacks are left out.
using TreeGroups = std::map<std::string, std::vector<std::string>>;
TreeGroups groupByFile(std::span<const std::string> paths, const Originals& originals);

struct TreeSource {
  std::function<Bytes(const std::string& path)> read;
  // For files that the original lacks.
  const Game* game = nullptr;
  const Platform* platform = nullptr;
  bool useDictionary = true;
};

struct Rebuilt {
  Bytes bytes;  // the original's, if nothing in it has changed
  Problems warnings;
};

// Builds the file whose parts are at `path` followed by each of `parts`. `original` may be null.
Rebuilt rebuildFromTree(Workspace& workspace, const TreeSource& source, const std::string& path,
                        std::span<const std::string> parts, const InputFile* original);

}  // namespace lw
