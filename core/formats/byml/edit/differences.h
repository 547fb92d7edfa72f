#pragma once

// What the mods do to an original, as a tree that reaches only the places that they touch.

#include "formats/byml/tables/rules.h"
#include "formats/changes.h"

namespace lw::byml::edit {

// A child that a mod adds to a container, or moves within it.
struct Arrival {
  size_t change = 0;
  Value value;
  uint32_t from = kUnmatched;  // its index in the original, if it was moved
  uint32_t identity = 0;       // within the container; equal where mods bring the same thing
};

// What one mod puts between two children of the original.
struct Run {
  size_t mod = 0;
  std::vector<Arrival> arrivals;
};

struct Gap {
  uint32_t before = 0;  // an index in the original
  std::vector<Run> runs;
};

struct Spot {
  struct Replacement {
    size_t change = 0;
    Value value;  // none for a removal
  };

  uint32_t index = 0;
  std::vector<Replacement> replacements;
  std::vector<Spot> inside;  // by index
  std::vector<Gap> gaps;     // by index
  ListKey key;
  // The original and all mods have this list in order, so the result should too.
  enum class Sorting : uint8_t { None, ByBytes, IgnoringCase } sorting = Sorting::None;
};

struct Version {
  size_t mod = 0;
  Value value;               // none if the mod removes it
  bool isOtherItem = false;  // it only stands in the place of the original's
};

struct Differences {
  Spot root;
  std::vector<Change> changes;
  std::vector<Conflict> conflicts;
};

Differences compareVersions(Value original, const TableRule& rule, std::vector<Version> versions);

// The original with the changes that are wanted. They must not conflict.
Node buildMerged(Document& out, Value original, const Spot& spot, const std::vector<bool>& wanted);

// All that the runs hold, once each and with each run in its own order if that can be. The order of
// the runs makes no difference.
std::vector<Arrival> weave(std::vector<Run> runs, const ListKey& key);

std::string nameForSorting(Value item, const ListKey& key, Spot::Sorting sorting);

}  // namespace lw::byml::edit
