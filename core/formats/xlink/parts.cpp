#include "formats/xlink/parts.h"

#include <algorithm>

#include "base/format.h"
#include "formats/xlink/store.h"

namespace lw::xlink {
namespace {

std::string describePart(const User& user, Part part, const Store& store) {
  switch (part.kind) {
    case PartKind::Table: {
      const CallTable& table = user.tables[part.index];
      return format("call table {} [0x{:08x}]", quoted(store[table.key]), table.guid);
    }
    case PartKind::Slot: return "slot " + quoted(store[user.slots[part.index].name]);
    case PartKind::Watch:
      return "property " + quoted(store[user.watches[part.index].property.name]);
    case PartKind::Action: {
      size_t index = part.index;
      const ActionSlot* slot = user.slots.data();
      for (; index >= slot->actions.size(); ++slot) index -= slot->actions.size();
      return "action " + quoted(store[slot->actions[index].name]);
    }
    default: {
      Guid guid = 0;
      forEachTrigger(user, [&](const Trigger& trigger, Part at, const Property*) {
        if (at.kind == part.kind && at.index == part.index) guid = trigger.guid;
      });
      return format("trigger 0x{:08x}", guid);
    }
  }
}

}  // namespace

std::vector<uint32_t> findParents(std::span<const CallTable> tables) {
  std::vector<uint32_t> parents(tables.size(), kNone);
  for (uint32_t parent = 0; parent < tables.size(); ++parent) {
    forEachChild(tables, parent, [&](uint32_t child) { parents[child] = parent; });
  }
  return parents;
}

void sortLocalProperties(UserContent& user, const Store& store) {
  std::vector<StringId>& names = user.localProperties;
  std::ranges::stable_sort(names, {}, [&](StringId name) { return store[name]; });
  names.erase(std::ranges::unique(names).begin(), names.end());
}

std::string hashText(uint32_t hash) { return format("0x{:08x}", hash); }

std::string displayName(const User& user, const Store& store) {
  return user.name ? std::string(store[*user.name]) : hashText(user.hash);
}

std::string describePlace(const User& user, Part part, const Store& store) {
  const std::string owner = "in user " + quoted(displayName(user, store));
  return part.kind == PartKind::User ? owner : owner + ", " + describePart(user, part, store);
}

}  // namespace lw::xlink
