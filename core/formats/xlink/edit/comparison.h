#pragma once

// What one database has done to another, above the level of single users.

#include <memory>

#include "formats/xlink/edit/conform.h"

namespace lw::xlink {

// A definition that is new at the end of its list, or has a new default.
struct DefineEdit {
  size_t list = 0;
  std::optional<Param> before;
  Param after;
};

struct Comparison {
  Comparison(const Database& before, const Database& after, Store& store);

  // Any other change to ParamDefines moves parameters, and replaces them as a whole.
  bool replacesDefines = false;
  std::vector<DefineEdit> defineEdits;

  struct Changed {
    const User* before = nullptr;
    const User* after = nullptr;  // null if it is gone; of another hash if it is renamed
  };
  struct Added {
    const User* user = nullptr;
    const User* copyOf = nullptr;
  };

  // Both in order of hash.
  std::vector<Changed> changed;
  std::vector<Added> added;

  // By hash, what stands above for each user whose Unknown has only followed its other edits.
  HashMap<uint32_t, std::shared_ptr<const User>> recounted;
};

// A user as a tree, with its parameters fitted to `defines` if they are not its own.
Tree treeUnder(const User& user, const ParamDefines& own, const ParamDefines& defines,
               Store& store);

}  // namespace lw::xlink
