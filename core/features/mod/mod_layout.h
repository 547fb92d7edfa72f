#pragma once

// Where the files of a mod go in an output.

#include "features/mod/mod.h"

namespace lw {

class ModLayout {
 public:
  // An output that is itself called romfs or content takes the main files directly.
  ModLayout(Project& project, const std::string& output);

  std::string pathOf(const std::string& gamePath, const std::string& option = {}) const;
  std::string pathOfExtra(const std::string& extra, const std::string& option = {}) const;

  // The file by which an emulator or a mod manager knows a mod, if this edition has one.
  std::optional<std::pair<std::string, std::string>> description(const std::string& title) const;

  bool isRoot() const { return isRoot_; }

 private:
  std::string inOption(const std::string& option, const std::string& path) const;

  std::string output_;
  Edition edition_;
  bool isRoot_ = false;
};

}  // namespace lw
