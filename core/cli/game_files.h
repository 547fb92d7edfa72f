#pragma once

#include "workspace/param_files.h"

namespace lw::cli {

// The files around an input, which are a mod's, over those of --romfs. Either may be a readable
// tree.
class GameFiles {
 public:
  // Throws InvalidFile.
  GameFiles(const std::string& input, std::string romfs);

  // What to ask for to get the input.
  const ParamPath& input() const { return input_; }

  HostFile read(const std::string& path) const;

 private:
  ParamPath input_;
  std::string inputKey_;  // of the file or the folder on disk
  std::string inputFile_;
  std::vector<std::string> roots_;
};

// `path` itself, or the JSON files in that folder.
std::vector<std::string> schemaFilesAt(const std::string& path);

}  // namespace lw::cli
