#pragma once

#include "base/problems.h"
#include "formats/changes.h"

namespace lw {

enum class Prefer : uint8_t { Neither, First, Last };

// How conflicts are settled: by the index of a side for each in turn, or else by preference.
struct Settlement {
  std::vector<std::optional<size_t>> choices;
  Prefer prefer = Prefer::Neither;

  std::optional<size_t> sideOf(const Conflict& conflict, size_t index) const;

  // A patch comes after the file that it is applied to.
  OnMismatch onMismatch() const;
};

struct Combination {
  std::vector<Change> changes;
  std::vector<Conflict> conflicts;
  Problems problems;
  bool isSettled = true;

  bool succeeded() const { return isSettled && countErrors(problems) == 0; }
};

// A warning for each mod that removes several things, since an older or a partial file looks so.
Problems countRemovals(std::span<const Change> changes, std::span<const std::string> mods);

}  // namespace lw
