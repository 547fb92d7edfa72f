#pragma once

// A mod as it was found in a folder or a zip: binaries, texts and patches, in any layout.

#include "features/mod/file_builder.h"
#include "project/project.h"

namespace lw {

// At the top of a mod's source. It has the version of that layout.
inline constexpr std::string_view kSourceManifest = "linkwright.json";

struct Mod {
  struct Part {
    std::string option;                   // "" for the main part
    std::map<std::string, Recipe> files;  // by game path, without the size table
    Listing extras;                       // "exefs/...", "cheats/..."
  };

  // Throws InvalidFile if it has no file of a game, or is for another game or console.
  Mod(Project& project, const std::string& folder);

  std::string title;  // for a mod manager's list
  Mount mount;
  std::vector<Part> parts;  // the main one first, even if it is empty
  Listing notes;            // what lies beside the roots, such as a README or rules.txt
  std::optional<std::string> sizeTable;
};

// The newest version of a file that a game has: "X.Product.140.byml" for "X.Product.121.byml".
std::string currentName(const Mount& game, const std::string& gamePath);

// Throws InvalidFile for a file that the game would never load, since it is named for another
// version of the game, or is a text from which nothing is built.
void requireFitsGame(const Mount& game, const std::string& gamePath, const Recipe& recipe);

// For BuildRules.
std::function<std::vector<ModelPtr>(const std::string&, const Format&)> examplesFrom(
    Project& project, const Mount& game);

std::string printManifest(const std::string& title);

}  // namespace lw
