#pragma once

// Files at paths that the game never reads, and the paths that were probably meant.

#include "features/audit/overlay.h"

namespace lw::audit {

class PathRule {
 public:
  // A build says for itself what differs only in letter case from a name of the size table.
  PathRule(Overlay& overlay, bool leavesCase) : overlay_(&overlay), leavesCase_(leavesCase) {}

  // Gives whether the game may read the file.
  bool check(const std::string& path);

  void reportMisplaced(const std::string& path, std::span<const std::string> meant);

 private:
  struct Folder {
    std::map<std::string, std::string> names;  // by their uncompressed names, in lower case
    std::set<std::string> extensions;
    std::vector<std::string> folders;
  };

  const Folder& folderAt(const std::string& path);
  std::optional<std::string> respell(const std::string& path);
  std::vector<std::string> findElsewhere(const std::string& path);
  bool checkLoose(const std::string& path);
  bool checkUnknown(const std::string& path);
  void warn(const std::string& path, std::string message, std::string likeness);

  Overlay* overlay_;
  bool leavesCase_;
  std::map<std::string, Folder> folders_;
};

}  // namespace lw::audit
