#pragma once

// Ways to point into a user, and to walk it, that do not depend on where it was read from.

#include <array>
#include <string>

#include "base/diagnostic.h"
#include "base/hash.h"
#include "formats/xlink/model.h"

namespace lw::xlink {

class Store;

enum class PartKind : uint8_t {
  User,
  Table,
  Slot,
  Action,
  ActionTrigger,
  Watch,
  PropertyTrigger,
  AlwaysTrigger
};

// The `index`th part of its kind in a user, counting in text order.
struct Part {
  PartKind kind = PartKind::User;
  uint32_t index = 0;
};

template <typename T>
class ByPartKind {
 public:
  T& operator[](PartKind kind) { return values_[static_cast<size_t>(kind)]; }
  const T& operator[](PartKind kind) const { return values_[static_cast<size_t>(kind)]; }

 private:
  std::array<T, static_cast<size_t>(PartKind::AlwaysTrigger) + 1> values_{};
};

// Where each part of a user starts, in the text or the binary that it came from.
using Places = ByPartKind<std::vector<uint32_t>>;

// Something wrong with a part, not yet tied to a place in a file.
struct Finding {
  Severity severity = Severity::Error;
  Part part;
  std::string_view word;  // the word within the part's text to point at; empty for its heading
  std::string message;
  std::string_view rule;
};

// Calls `visit(trigger, part, watched)`; `watched` is null except for a property trigger.
template <typename UserType, typename Visit>
void forEachTrigger(UserType& user, Visit visit) {
  const Property* const unwatched = nullptr;
  uint32_t index = 0;
  for (auto& slot : user.slots) {
    for (auto& action : slot.actions) {
      for (auto& trigger : action.triggers) {
        visit(trigger, Part{PartKind::ActionTrigger, index++}, unwatched);
      }
    }
  }
  index = 0;
  for (auto& watch : user.watches) {
    for (auto& trigger : watch.triggers) {
      visit(trigger, Part{PartKind::PropertyTrigger, index++}, &watch.property);
    }
  }
  index = 0;
  for (auto& trigger : user.alwaysTriggers) {
    visit(trigger, Part{PartKind::AlwaysTrigger, index++}, unwatched);
  }
}

// One hash of several numbers, handles or enums, in order.
template <typename... Numbers>
uint64_t hashParts(Numbers... numbers) {
  uint64_t hash = 0;
  ((hash = hashNumber(hash + static_cast<uint64_t>(numbers) + 1)), ...);
  return hash;
}

// For each call table, the index of its container, or kNone.
std::vector<uint32_t> findParents(std::span<const CallTable> tables);

void sortLocalProperties(UserContent& user, const Store& store);

// A hash or a GUID as the text spells it.
std::string hashText(uint32_t hash);

// The user's name, or else its hash.
std::string displayName(const User& user, const Store& store);

// "in user 'Sword', call table 'Swing' [0x0000002a]"
std::string describePlace(const User& user, Part part, const Store& store);

}  // namespace lw::xlink
