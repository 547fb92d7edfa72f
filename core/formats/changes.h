#pragma once

// What every format says about the values in a file, and about how versions of it differ.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lw {

struct Found {
  std::string path;
  std::string text;
  std::string file;  // here and below: where in an archive or a mod, if it is about one
};

// How many things one step of a patch reached through its wildcards.
struct EditCount {
  uint32_t line = 0;
  size_t count = 0;
  std::string_view step = "this step";
};

// One thing that one mod did, as people see it.
struct Change {
  enum class Kind : uint8_t { Set, Add, Remove, Move, Rename };

  size_t mod = 0;
  Kind kind = Kind::Set;
  std::optional<uint32_t> user;  // in an XLink database, its hash in the mod
  std::string path;
  std::string before;  // a value, or a block of text
  std::string after;
  std::string file;
};

// Changes that cannot all be had. Choosing one side leaves out the changes of the others.
struct Conflict {
  struct Side {
    std::vector<size_t> mods;
    std::vector<size_t> changes;
  };

  std::string path;
  std::string reason;
  std::vector<Side> sides;  // in the order of their first mods
  std::string file;
};

// For people: the file and the path of a Found, a Change or a Conflict.
template <typename Thing>
std::string shownPlace(const Thing& thing) {
  return thing.file + (thing.file.empty() || thing.path.empty() ? "" : " ") + thing.path;
}

// What a patch does where the file no longer has the value that it says it changes.
enum class OnMismatch : uint8_t { Fail, KeepFile, TakePatch };

}  // namespace lw
