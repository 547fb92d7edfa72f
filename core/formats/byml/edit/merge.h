#pragma once

#include "formats/byml/model.h"
#include "formats/changes.h"

namespace lw::byml {

// Any number of mods compared with their original, by meaning. A diff is a merge of one. The order
// of the mods makes no difference to the result. Where the game has no such file, the original is
// an empty Document. All the documents must outlive this. Its functions throw Error only as
// tables/tables.h says, and what they give has been through `tidy`.
class Merge {
 public:
  Merge(const Document& original, std::span<const Document* const> mods, std::string_view fileName);
  Merge(Merge&&) noexcept;
  Merge& operator=(Merge&&) noexcept;
  ~Merge();

  // In the order of the file. Paths are the original's, but for the last step of what is added.
  const std::vector<Change>& changes() const;
  const std::vector<Conflict>& conflicts() const;

  // `sides` has one for each conflict.
  Document combine(std::span<const size_t> sides) const;

  // All changes but one. Any conflict goes to its first side that has another change.
  Document without(size_t change) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace lw::byml
