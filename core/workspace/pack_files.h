#pragma once

// Archives as a whole: their members, changes to several at once, and their place in a mod.

#include "game/names.h"
#include "workspace/workspace.h"

namespace lw {

// Removes the compression. These throw InvalidFile or archive::MissingDictionary.
archive::Peeled unwrap(InputFile file, const archive::Dictionaries& dictionaries);
// The same, and the content is a sound archive.
archive::Peeled openPack(InputFile file, const archive::Dictionaries& dictionaries);

struct PackChange {
  enum class Kind : uint8_t { Add, Change, Remove };

  Kind kind = Kind::Change;
  std::string name;  // as it is before any of the changes
  std::optional<std::string> newName;
  std::optional<ByteView> content;
};

// The bare archive with all of the changes. Throws Error.
Bytes changeMembers(ByteView bare, std::span<const PackChange> changes);

// The members that are XLink databases, as InputFile::member takes them.
std::vector<std::string> databasesIn(ByteView bare, const archive::Dictionaries& dictionaries);

// Whether a file, or a member of it, may need a larger size table entry than it had, or a new one.
// Both are without their compression.
bool outgrows(ByteView before, ByteView after);

// A guess at where a BYML, its YAML or an archive goes in a mod: "romfs/Pack/Actor/NAME". If
// nothing tells its folder, it is at the top.
std::string guessModPath(std::string_view name, ByteView bare);

// "Foo.bgyml.yml" gives "Foo.bgyml", and "Foo.yml" gives "Foo.byml".
std::string binaryNameOfYaml(std::string_view name);
bool hasYamlName(std::string_view name);

}  // namespace lw
