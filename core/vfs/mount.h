#pragma once

// A game or a mod: the folders that stand for the root of the game's files, one over another.

#include "game/layout.h"
#include "vfs/vfs.h"

namespace lw {

// A game path leads from the root, "Pack/Bootup.pack". That of a DLC file starts with this.
inline constexpr std::string_view kDlcPrefix = "aoc/0010/";

std::string gamePathOf(const Place& place);

// The reverse, in the layout that an edition's mods have.
Place placeInMod(std::string_view gamePath, const Edition& edition);

// By that word, or by the title of Breath of the Wild's update.
bool isNamedAsUpdate(std::string_view folder);

// A build notes what it wrote into a folder in this file, beside the folder.
std::string buildRecordOf(const std::string& folder);

class Mount {
 public:
  // Several roots side by side are a game's update, but a mod's options.
  enum class Role : uint8_t { Game, Mod };

  struct Root {
    std::string folder;
    std::string prefix;  // the game path of that folder, with a slash; empty for the main root
    std::string option;
    Edition edition;
  };

  // Each is a folder or a zip: a root, a folder above one, or a folder in one. Later ones lie over
  // earlier ones. Only folders are listed, and only down to the roots.
  Mount(Vfs& vfs, std::vector<std::string> folders, Role role);

  // For people: the last folder, as it was given.
  const std::string& name() const { return folders_.back(); }
  const std::vector<std::string>& folders() const { return folders_; }

  // The topmost comes last.
  const std::vector<Root>& roots() const { return roots_; }

  std::vector<std::string> options() const;

  // The file, by its path for the Vfs.
  std::optional<std::string> locate(std::string_view gamePath, std::string_view option = {}) const;
  bool hasFolder(std::string_view gamePath) const;

  // The names of the files directly in a folder.
  std::vector<std::string> namesIn(std::string_view gamePath) const;

  // Every file by its game path, litter too.
  std::map<std::string, std::string> files(std::string_view option = {}) const;

  // A few files from each top folder, as `files` gives them.
  std::map<std::string, std::string> sample() const;

  // The game path of a file of the Vfs, which need not exist, if it is below a root.
  std::optional<std::string> gamePathOf(const std::string& path) const;

 private:
  void addRootsOf(const std::string& folder, Role role);
  void search(const std::string& folder, const std::string& below, std::vector<Root>& found) const;

  Vfs* vfs_;
  std::vector<std::string> folders_;
  std::vector<Root> roots_;
};

}  // namespace lw
