#pragma once

// Invented archives, nested, with members of every kind, and mods of them.

#include <set>

#include "project/catalogue.h"
#include "support/random_bytes.h"

namespace lw::test {

// A file, whose kind is that of its name's ending.
struct Sketch {
  struct Member;

  std::vector<Member> members;      // of an archive
  std::map<size_t, size_t> values;  // of any other file, by key
  size_t compression = 0;           // none, Yaz0 or zstd
  size_t depth = 0;
};

struct Sketch::Member {
  std::string name;
  Sketch content;
};

inline constexpr size_t kOwners = 3;

Sketch randomArchive(uint32_t seed);

// Adds, removes, changes, renames and recompresses. Two owners never touch the same thing, and what
// one does is the same whatever the others have done.
Sketch modded(Sketch archive, size_t owner, uint32_t seed);

Bytes storedFormOf(const Catalogue& catalogue, const Sketch& archive, ByteOrder order);

// Each member at any depth, and each value beside its member's name.
using Contents = std::set<std::string>;
Contents contentsOf(const Catalogue& catalogue, ByteView archive);

}  // namespace lw::test
