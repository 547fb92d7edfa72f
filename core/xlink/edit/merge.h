#pragma once

// Compares any number of mods with their original, and combines them. A diff is a merge of one.

#include <memory>
#include <string>

#include "xlink/model.h"
#include "xlink/store.h"

namespace lw::xlink {

// One thing that one mod did, as people see it.
struct Change {
  enum class Kind : uint8_t { Set, Add, Remove, Move, Rename };

  size_t mod = 0;
  Kind kind = Kind::Set;
  std::optional<uint32_t> user;  // its hash in the mod; nothing for ParamDefines
  std::string path;
  std::string before;  // a value, or a block of text
  std::string after;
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
};

struct Merged {
  Database database;
  std::vector<std::string> notes;  // values left without a definition, and edits that changed user
};

class Merge {
 public:
  // The databases must share the store and the module, and outlive this.
  Merge(const Database& original, std::vector<const Database*> mods, Store& store);
  ~Merge();
  Merge(const Merge&) = delete;
  Merge& operator=(const Merge&) = delete;

  const std::vector<Change>& changes() const;
  const std::vector<Conflict>& conflicts() const;

  // For each conflict, the side of the earliest or of the latest mod.
  std::vector<size_t> prefer(bool last) const;

  // `choices` has a side for each conflict. The result is yet to be checked.
  Merged combine(std::span<const size_t> choices) const;

  // All changes but one, and but those that cannot stand without it.
  Merged without(size_t change) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lw::xlink
