#pragma once

// The files of a mod or of an unpacked folder, by the file of the game that each stands for. A
// file NAME may be given as itself, as the text NAME.yml or NAME.txt, as the patch NAME.patch.yml
// or NAME.patch.txt, or, if it is an archive, as a folder NAME of members given in the same ways.

#include <map>

#include "formats/sarc/sarc.h"
#include "project/catalogue.h"
#include "vfs/member_names.h"

namespace lw {

// By their names in a mod, each with its path for the Vfs.
using Listing = std::map<std::string, std::string>;

struct Recipe {
  std::vector<std::string> copies;
  std::vector<std::string> texts;
  std::vector<std::string> patches;
  Listing members;

  // Only a copy needs no building.
  const std::string* onlyCopy() const;

  // For messages.
  std::string shownPath() const;
};

// What the original has, by the same names.
struct Originals {
  std::function<bool(const std::string&)> hasFile = [](const std::string&) { return false; };
  std::function<bool(const std::string&)> hasFolder = [](const std::string&) { return false; };
  std::function<const Format*(const std::string&)> formatOf;  // of a file that it has
};

// Litter that the original lacks is left out.
std::map<std::string, Recipe> findRecipes(const Catalogue& catalogue, const Listing& files,
                                          const Originals& originals);

// What a file becomes when it is unpacked: a text, a folder, or, for null, a copy.
const Format* unpackedFormatOf(const Catalogue& catalogue, ByteView stored);

// Where the members of an archive are in its folder.
struct MemberPlaces {
  struct Entry {
    std::string path;  // without the ending of its text
    const Format* format = nullptr;
  };

  MemberPlaces(const Catalogue& catalogue, const archive::Sarc& sarc);

  std::vector<Entry> entries;  // in the archive's order
  TreeNames names;
};

}  // namespace lw
