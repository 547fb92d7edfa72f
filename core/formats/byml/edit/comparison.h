#pragma once

// The work of compareVersions. Its parts are in compare_*.cpp.

#include <map>

#include "formats/byml/edit/differences.h"
#include "formats/byml/edit/path.h"

namespace lw::byml::edit {

// The sides of a conflict, while they are gathered. It is none if there is only one.
class Sides {
 public:
  void add(uint64_t side, size_t mod, size_t change);
  void report(Differences& out, const std::string& path, std::string reason);

 private:
  std::map<uint64_t, Conflict::Side> sides_;
};

// The versions of one value. Each differs from the original.
void compareValue(Differences& out, Spot& spot, Value original, const TableRule& rule,
                  std::span<const Version> versions, const std::string& path);

// The same for containers of one type, child by child.
void compareChildren(Differences& out, Spot& spot, Value original, const TableRule& rule,
                     std::span<const Version> versions, const std::string& path);

// Whether nothing but its index says what an item of this list is.
bool isListOfSlots(Value list, const TableRule& rule);

// What the mods bring to a container, once `spot` has its gaps and what is inside it.
void findGapConflicts(Differences& out, const Spot& spot, Value original, const TableRule& rule,
                      const std::string& path);

}  // namespace lw::byml::edit
