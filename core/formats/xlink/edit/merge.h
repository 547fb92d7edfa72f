#pragma once

// Compares any number of mods with their original, and combines them. A diff is a merge of one.

#include <memory>
#include <string>

#include "formats/changes.h"
#include "formats/xlink/model.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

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
