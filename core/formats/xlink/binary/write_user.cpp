// A user's block: its header, properties, parameters and triggers.

#include <algorithm>

#include "formats/xlink/binary/write_context.h"

namespace lw::xlink {
namespace {

class TriggerWriter {
 public:
  TriggerWriter(ByteWriter& out, const WriteContext& context, const FormerUser& former,
                const TableOrder& order)
      : out_(out), context_(context), layout_(context.layout), former_(former), order_(order) {
    forEachTrigger(former.user, [&](const Trigger& trigger, Part part, const Property*) {
      formerGuids_[part.kind].push_back(trigger.guid);
    });
  }

  void write(const User& user, const NewRecord& header) {
    for (const ActionSlot& slot : user.slots) {
      writeRange(PartKind::Slot, layout_.slot, slot.name, slot.actions.size(), false);
    }
    for (const ActionSlot& slot : user.slots) {
      for (const Action& action : slot.actions) {
        writeRange(PartKind::Action, layout_.action, action.name, action.triggers.size(),
                   action.prefix);
      }
    }
    for (const ActionSlot& slot : user.slots) {
      for (const Action& action : slot.actions) {
        for (const Trigger& trigger : action.triggers) writeActionTrigger(trigger);
      }
    }
    for (const WatchedProperty& watch : user.watches) {
      writeRange(PartKind::Watch, layout_.watch, watch.property.name, watch.triggers.size(),
                 watch.property.scope == Scope::Global);
    }
    for (const WatchedProperty& watch : user.watches) {
      for (const Trigger& trigger : watch.triggers) writePropertyTrigger(trigger, watch.property);
    }
    for (const Trigger& trigger : user.alwaysTriggers) {
      const TriggerLayout& f = layout_.alwaysTrigger;
      begin(PartKind::AlwaysTrigger, f, trigger).record.set(f.flags, trigger.flags);
    }

    const Layout::UserHeader& f = layout_.user;
    header.set(f.slotCount, written_[PartKind::Slot]);
    header.set(f.actionCount, written_[PartKind::Action]);
    header.set(f.actionTriggerCount, written_[PartKind::ActionTrigger]);
    header.set(f.watchCount, written_[PartKind::Watch]);
    header.set(f.propertyTriggerCount, written_[PartKind::PropertyTrigger]);
    header.set(f.alwaysTriggerCount, written_[PartKind::AlwaysTrigger]);
  }

 private:
  struct Begun {
    NewRecord record;
    uint32_t formerAt;
    StoredUses formerUses;
  };

  void writeRange(PartKind kind, const Layout::Range& f, StringId name, size_t count, bool flag) {
    const uint32_t at = former_.placeOf(kind, written_[kind]++);
    const ByteView old = context_.former.bytes(at, f.size);
    const NewRecord record(out_, f.size, old);
    record.set(f.name, context_.names.offset(name));
    record.set(f.flag, flag);
    const bool isSlot = kind == PartKind::Slot;
    if (count == 0 && !old.empty() && isEmptyRange(context_.former.record(at, f.size), f, isSlot)) {
      return;
    }
    const int64_t emptyFirst = isSlot ? -1 : 1;
    const int64_t first = count > 0 ? covered_[kind] : emptyFirst;
    covered_[kind] += static_cast<uint32_t>(count);
    record.set(f.first, first);
    record.set(f.last, first + static_cast<int64_t>(count) - 1);
  }

  uint32_t findFormer(Part part, Guid guid) {
    const std::vector<Guid>& guids = formerGuids_[part.kind];
    if (part.index < guids.size() && guids[part.index] == guid) return part.index;
    HashMap<Guid, uint32_t>& byGuid = formerByGuid_[part.kind];
    if (byGuid.empty()) {
      for (uint32_t i = 0; i < guids.size(); ++i) byGuid.try_emplace(guids[i], i);
    }
    const auto found = byGuid.find(guid);
    return found != byGuid.end() ? found->second : kNone;
  }

  Begun begin(PartKind kind, const TriggerLayout& f, const Trigger& trigger) {
    context_.current = {kind, written_[kind]++};
    const uint32_t before = findFormer(context_.current, trigger.guid);
    const uint32_t at = former_.placeOf(kind, before);
    const StoredUses uses = before != kNone ? former_.stored.uses[kind][before] : StoredUses{};
    const NewRecord record(out_, f.size, context_.former.bytes(at, f.size));
    record.set(f.guid, trigger.guid);
    record.set(f.target, order_.numberOfGuid(trigger.target) * layout_.table.size);
    record.set(f.overwriteHash, trigger.overwriteHash);
    record.setOffset(f.overwrite,
                     trigger.overwrites == SetId::Empty
                         ? kNone
                         : context_.values.place(SetKind::Overwrite, trigger.overwrites, uses.set));
    return {record, at, uses};
  }

  void writeActionTrigger(const Trigger& trigger) {
    const TriggerLayout& f = layout_.actionTrigger;
    const Begun begun = begin(PartKind::ActionTrigger, f, trigger);
    uint32_t flags = triggerTypeFlag(trigger.type);
    auto start = static_cast<uint32_t>(trigger.start);
    if (begun.formerAt != kNone) {
      const TriggerLayout& old = context_.former.layout().actionTrigger;
      const Record before = context_.former.record(begun.formerAt, old.size);
      const uint32_t oldFlags = before.u32(old.flags) & ~kTriggerOneshot;
      const bool sameType = triggerTypeOf(oldFlags) == trigger.type;
      flags |= sameType ? oldFlags : oldFlags & ~kTriggerTypeFlags;
      // Outside a frame window the text shows 0, whatever the start frame is.
      if (sameType && trigger.type != TriggerType::FrameWindow && start == 0) {
        start = before.u32(old.start);
      }
    }
    if (trigger.type == TriggerType::Previous) {
      begun.record.set(f.start, context_.names.offset(trigger.previousAction));
    } else {
      begun.record.setLowHalf(f.start, start);
    }
    begun.record.set(f.flags, flags | (trigger.oneshot ? kTriggerOneshot : 0));
    begun.record.set(f.end, trigger.end);
    begun.record.set(f.unknown1, trigger.unknown1);
  }

  void writePropertyTrigger(const Trigger& trigger, Property watched) {
    const TriggerLayout& f = layout_.propertyTrigger;
    const Begun begun = begin(PartKind::PropertyTrigger, f, trigger);
    uint32_t flags = trigger.lazy ? kTriggerOneshot : 0;
    if (begun.formerAt != kNone) {
      const TriggerLayout& old = context_.former.layout().propertyTrigger;
      flags |= context_.former.record(begun.formerAt, old.size).u32(old.flags) & ~kTriggerOneshot;
    }
    begun.record.set(f.flags, flags);
    context_.conditions.place(
        {trigger.condition, Body::Switch, watched, begun.formerUses.condition}, begun.record,
        f.condition);
  }

  ByteWriter& out_;
  const WriteContext& context_;
  const Layout& layout_;
  const FormerUser& former_;
  const TableOrder& order_;
  ByPartKind<uint32_t> written_;
  ByPartKind<uint32_t> covered_;  // how many entries the ranges of each kind have taken
  ByPartKind<std::vector<Guid>> formerGuids_;
  ByPartKind<HashMap<Guid, uint32_t>> formerByGuid_;
};

}  // namespace

void writeUser(ByteWriter& out, const WriteContext& context, const User& user,
               const FormerUser& former) {
  const Layout& layout = context.layout;
  const Layout::UserHeader& f = layout.user;
  const size_t start = out.size();
  const NewRecord header(out, f.size,
                         context.former.bytes(former.placeOf(PartKind::User, 0), f.size));
  header.set(f.loaded, 0);
  header.set(f.propertyCount, user.localProperties.size());
  header.set(f.unknown, user.unknown);
  header.set(f.tableCount, user.tables.size());
  header.set(f.assetCount, std::ranges::count(user.tables, Body::Asset, &CallTable::body));
  header.set(f.noRepeatCount,
             std::ranges::count(user.tables, Body::RandomNoRepeat, &CallTable::body));

  std::vector<StringId> properties = user.localProperties;
  context.names.sortByRank(properties);
  for (const StringId name : properties) {
    NewRecord(out, layout.wordSize).set(layout.word, context.names.offset(name));
  }
  context.values.writeUserParams(out, user.params, &former.stored.params);

  const TableOrder order(user, former, context.names);
  writeTables(out, context, user, former, order);
  header.set(f.triggerArea, out.size() - start);
  TriggerWriter(out, context, former, order).write(user, header);
}

}  // namespace lw::xlink
