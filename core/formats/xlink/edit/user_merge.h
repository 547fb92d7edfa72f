#pragma once

// The part of a merge that concerns one user of the original.

#include "formats/xlink/edit/alignment.h"
#include "formats/xlink/edit/merge.h"

namespace lw::xlink {

// Changes stake claims on things. Two mods that claim one thing for different values conflict.
class Claims {
 public:
  struct Thing {
    std::string id;
    std::string path;
    std::string_view reason;
  };

  void add(const Thing& thing, const std::string& value, std::span<const size_t> changes);
  void add(const Thing& thing, const std::string& value, size_t change) {
    add(thing, value, std::span(&change, 1));
  }
  void addConflicts(std::span<const Change> changes, std::vector<Conflict>& found) const;

 private:
  struct Entry {
    std::string path;
    std::string_view reason;
    std::map<std::string, std::vector<size_t>> changesByValue;
  };
  std::map<std::string, Entry> entries_;
};

// One mod's version of the user.
struct UserVersion {
  size_t mod = 0;
  const User* user = nullptr;  // null if the mod removes it
  size_t firstChange = 0;      // the change of its first edit; the others follow
  std::optional<size_t> renameChange;
};

struct UserSide : UserVersion {
  Alignment alignment;

  // For each edit, if there are other sides. Equal edits of two mods have equal ones.
  std::vector<std::string> signatures;
};

// Many times the size of the user, so only one is held at a time.
struct UserMerge {
  const User* original = nullptr;
  std::vector<UserSide> sides;  // in an order that follows from their content alone
};

// Names a side's node in a way that holds across sides.
std::string identityOf(const Alignment& alignment, NodeId sideNode, const Store& store);

// Gives equal additions the same GUIDs, and different additions different ones.
void reconcileGuids(UserMerge& merge, Store& store);

void signEdits(UserMerge& merge, const Store& store);
void describeEdits(UserMerge& merge, std::vector<Change>& changes, const Store& store);
void stakeClaims(const UserMerge& merge, Claims& claims, Store& store);

struct CombinedUser {
  Tree tree;
  bool hadCycle = false;  // a move was left out, as it would have put a container inside itself
};

// Applies to `base` the edits whose changes are not dropped. More are dropped if they need those.
CombinedUser combineUser(const UserMerge& merge, const Tree& base, std::vector<bool>& dropped,
                         const ParamDefines& defines, Store& store);

}  // namespace lw::xlink
