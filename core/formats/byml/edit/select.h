#pragma once

// Following a path through a draft.

#include "formats/byml/edit/draft.h"

namespace lw::byml::edit {

// How far a path without wildcards leads.
struct Reach {
  Draft* last = nullptr;
  const PathStep* missing = nullptr;  // the step that `last` has nothing for
  bool isNearly = false;              // that is the last step
  // A step whose item is no longer as its checksum says. The one at its index was taken.
  const PathStep* unsure = nullptr;
};

// Throws Error, with an offset, at a step that fits several things.
Reach follow(Draft& from, const Path& path);

// Says what is missing, with a suggestion.
std::string describeMissing(const Reach& reach);

// What one step without wildcards picks. Two are enough to show that it is ambiguous.
std::vector<Draft*> pick(Draft& container, const PathStep& step, size_t most = 2);

// As a map stores it. Nothing if it is no key for a hash map.
std::optional<std::string> storedKey(const Draft& map, const std::string& typed);

struct Hit {
  Draft* draft = nullptr;
  Draft* wild = nullptr;  // what the last wildcard stood for
};

// All that a path fits, in the order of the file.
std::vector<Hit> selectAll(Draft& from, const Path& path);

}  // namespace lw::byml::edit
