#pragma once

// What other documents have in a place of a text.

#include <map>

#include "formats/byml/typing/census.h"

namespace lw::byml::typing {

// For each step of a way, the value of another document that stands for it, or none.
using Trail = std::span<const Value>;

// It remembers what it has worked out about their containers.
class Lenders {
 public:
  // What `former`, which stands for `parent`, has under the key of `child`.
  Value entryFor(const Step& parent, const Step& former, Value child);

  // As far as keys lead, from the value that stands for the first step.
  std::vector<Value> follow(Value start, Way way);

  // The place in the other items of the nearest array that has it.
  const Tally* amongItems(Trail trail, Way way);
  // The place in all the items of the outermost array.
  const Tally* amongAllItems(Trail trail, Way way);
  // The place in the other entries of a dictionary of dictionaries, if several have it.
  const Tally* amongEntries(Trail trail, Way way);

 private:
  struct Known {
    std::optional<Step> step;
    std::optional<Census> census;
    HashMap<std::string_view, Value> entries;
  };

  Known& knownOf(Value container) { return known_[{container.owner(), container.id()}]; }
  const Tally* lookUnder(Trail trail, Way way, size_t depth, Census::Actors actors);

  std::map<std::pair<const void*, NodeId>, Known> known_;
};

// The items of an array of a text, from `first` up to `last`, that are not as in `former`.
struct ChangedItems {
  uint32_t first = 0;
  uint32_t last = 0;
  std::vector<Value> formers;  // for each of them; none for one that is new
};

ChangedItems findChangedItems(Value array, Value former);

}  // namespace lw::byml::typing
