// A user's block: its header, properties, parameters and triggers.

#include <algorithm>

#include "base/format.h"
#include "formats/xlink/binary/read_context.h"
#include "formats/xlink/limits.h"

namespace lw::xlink {
namespace {

// Records that slots, actions or watched properties divide among themselves.
struct Claimable {
  explicit Claimable(const RecordArray& array) : records(array), claimed(array.count()) {}

  RecordArray records;
  std::vector<bool> claimed;
};

class TriggerReader {
 public:
  TriggerReader(ReadContext& in, std::span<const Guid> guids, User& user, StoredUser& stored)
      : in_(in), layout_(in.layout), guids_(guids), user_(user), stored_(stored) {}

  uint32_t read(const Record& header, uint32_t at) {
    const Layout::UserHeader& f = layout_.user;
    const auto next = [&](Field count, size_t size) {
      const RecordArray records(in_.file, at, header[count], size, "a user's triggers");
      at = records.end();
      return records;
    };
    const RecordArray slots = next(f.slotCount, layout_.slot.size);
    Claimable actions(next(f.actionCount, layout_.action.size));
    Claimable actionTriggers(next(f.actionTriggerCount, layout_.actionTrigger.size));
    const RecordArray watches = next(f.watchCount, layout_.watch.size);
    Claimable propertyTriggers(next(f.propertyTriggerCount, layout_.propertyTrigger.size));
    const RecordArray always = next(f.alwaysTriggerCount, layout_.alwaysTrigger.size);

    for (size_t i = 0; i < slots.count(); ++i) readSlot(slots[i], actions, actionTriggers);
    for (size_t i = 0; i < watches.count(); ++i) readWatch(watches[i], propertyTriggers);
    for (size_t i = 0; i < always.count(); ++i) {
      Trigger trigger = readTrigger(always[i], layout_.alwaysTrigger, PartKind::AlwaysTrigger);
      trigger.flags = static_cast<uint16_t>(always[i][layout_.alwaysTrigger.flags]);
      user_.alwaysTriggers.push_back(trigger);
    }
    for (const Claimable* array : {&actions, &actionTriggers, &propertyTriggers}) {
      reportUnclaimed(*array);
    }
    return at;
  }

 private:
  template <typename Visit>
  void claimRange(const Record& owner, const Layout::Range& f, Claimable& array, Visit visit) {
    const int32_t first = owner.s32(f.first);
    const int32_t last = owner.s32(f.last);
    if (isEmptyRange(owner, f, &f == &layout_.slot)) return;
    if (first == -1 && last <= 0) {
      in_.flaw(Severity::Error, owner.offset(),
               "an empty action or property starts at trigger -1, which the game would read");
      return;
    }
    if (first < 0 || static_cast<uint32_t>(last) >= array.records.count()) {
      ReadContext::fail(owner.offset(), "a range of actions or triggers lies outside its user");
    }
    for (int32_t i = first; i <= last; ++i) {
      if (array.claimed[i]) {
        ReadContext::fail(owner.offset(), "two ranges of actions or triggers overlap");
      }
      array.claimed[i] = true;
      visit(array.records[i]);
    }
  }

  void reportUnclaimed(const Claimable& array) {
    for (size_t i = 0; i < array.claimed.size(); ++i) {
      if (array.claimed[i]) continue;
      in_.change(array.records[i].offset(),
                 format("user {} has an action or trigger that belongs to nothing; it is left out",
                        quoted(displayName(user_, in_.store))));
    }
  }

  void readSlot(const Record& record, Claimable& actions, Claimable& triggers) {
    stored_.places[PartKind::Slot].push_back(record.offset());
    ActionSlot& slot = user_.slots.emplace_back();
    slot.name = in_.name(record, layout_.slot.name, "the name of a slot");
    claimRange(record, layout_.slot, actions, [&](const Record& actionRecord) {
      stored_.places[PartKind::Action].push_back(actionRecord.offset());
      Action& action = slot.actions.emplace_back();
      action.name = in_.name(actionRecord, layout_.action.name, "the name of an action");
      action.prefix = actionRecord[layout_.action.flag] != 0;
      claimRange(actionRecord, layout_.action, triggers, [&](const Record& triggerRecord) {
        action.triggers.push_back(readActionTrigger(triggerRecord));
      });
    });
  }

  void readWatch(const Record& record, Claimable& triggers) {
    const TriggerLayout& f = layout_.propertyTrigger;
    stored_.places[PartKind::Watch].push_back(record.offset());
    WatchedProperty& watch = user_.watches.emplace_back();
    watch.property = {record[layout_.watch.flag] == 1 ? Scope::Global : Scope::Local,
                      in_.name(record, layout_.watch.name, "the name of a property")};
    claimRange(record, layout_.watch, triggers, [&](const Record& triggerRecord) {
      Trigger trigger = readTrigger(triggerRecord, f, PartKind::PropertyTrigger);
      const uint32_t condition = findCondition(in_, triggerRecord, f.condition);
      stored_.uses[PartKind::PropertyTrigger].back().condition = condition;
      trigger.condition = useComparison(in_, condition, watch.property, triggerRecord.offset());
      trigger.lazy = (triggerRecord[f.flags] & kTriggerOneshot) != 0;
      watch.triggers.push_back(trigger);
    });
  }

  Trigger readActionTrigger(const Record& record) {
    const TriggerLayout& f = layout_.actionTrigger;
    Trigger trigger = readTrigger(record, f, PartKind::ActionTrigger);
    trigger.type = triggerTypeOf(record.u32(f.flags));
    trigger.oneshot = (record[f.flags] & kTriggerOneshot) != 0;
    trigger.end = record.s32(f.end);
    trigger.unknown1 = record.u32(f.unknown1);
    if (trigger.type == TriggerType::FrameWindow) trigger.start = record.s32(f.start);
    if (trigger.type == TriggerType::Previous) {
      trigger.previousAction = in_.name(record, f.start, "a trigger's previous action");
    }
    return trigger;
  }

  Trigger readTrigger(const Record& record, const TriggerLayout& f, PartKind kind) {
    const uint64_t target = record[f.target] / layout_.table.size;
    if (record[f.target] % layout_.table.size != 0 || target >= guids_.size()) {
      ReadContext::fail(record.offsetOf(f.target), "a trigger does not point at a call table");
    }
    Trigger trigger;
    trigger.guid = record.u32(f.guid);
    trigger.target = guids_[static_cast<size_t>(target)];
    trigger.overwriteHash = static_cast<uint16_t>(record[f.overwriteHash]);
    StoredUses uses;
    if (!record.isNone(f.overwrite)) {
      uses.set = in_.overwriteSets.find(record[f.overwrite]);
      if (uses.set == kNone) {
        ReadContext::fail(record.offsetOf(f.overwrite),
                          "a trigger does not point at a set of overwrites");
      }
      trigger.overwrites = in_.out.pools.overwriteSets[uses.set].params;
    }
    stored_.places[kind].push_back(record.offset());
    stored_.uses[kind].push_back(uses);
    return trigger;
  }

  ReadContext& in_;
  const Layout& layout_;
  std::span<const Guid> guids_;
  User& user_;
  StoredUser& stored_;
};

void readLocalProperties(ReadContext& in, const RecordArray& records, User& user) {
  ByteView previous;
  for (size_t i = 0; i < records.count(); ++i) {
    const StoredString& name =
        in.stringAt(records[i][in.layout.word], records[i].offset(), "a user's local property");
    if (in.bytesOf(name) < previous) {
      in.flaw(Severity::Error, records[i].offset(),
              "a user's local properties are out of order, so the game misses some");
    }
    previous = in.bytesOf(name);
    user.localProperties.push_back(name.text);
  }
  sortLocalProperties(user, in.store);
}

// The game sizes its arrays by these counts, and skips a block that claims to be loaded.
void checkHeader(ReadContext& in, const Record& header, const User& user) {
  const Layout::UserHeader& f = in.layout.user;
  const auto count = [&](Body body) {
    return static_cast<uint64_t>(std::ranges::count(user.tables, body, &CallTable::body));
  };
  if (header[f.loaded] != 0 || header[f.assetCount] != count(Body::Asset) ||
      header[f.noRepeatCount] < count(Body::RandomNoRepeat)) {
    in.flaw(Severity::Error, header.offset(),
            format("the header of user {} does not match its call tables",
                   quoted(displayName(user, in.store))));
  }
}

}  // namespace

uint32_t readUser(ReadContext& in, uint64_t at, User& user, StoredUser& stored) {
  const Layout& layout = in.layout;
  const Layout::UserHeader& f = layout.user;
  const std::vector<Param>& defines = in.out.database.defines.user;
  const Record header(in.file, at, f.size, "a user's header");
  const uint64_t tableCount = header[f.tableCount];
  if (tableCount > kMaxTables) {
    ReadContext::fail(header.offsetOf(f.tableCount), "a user has too many call tables");
  }
  const RecordArray properties(in.file, header.end(), header[f.propertyCount], layout.wordSize,
                               "a user's local properties");
  const RecordArray refs(in.file, properties.end(), defines.size(), 4, "a user's parameters");
  const RecordArray sortedIndex(in.file, refs.end(), tableCount + (tableCount % 2), 2,
                                "a user's sorted keys");
  const RecordArray tables(in.file, sortedIndex.end(), tableCount, layout.table.size,
                           "a user's call tables");
  const uint32_t triggersAt = Record(in.file, at, header[f.triggerArea], "a user").end();
  if (triggersAt < tables.end()) {
    ReadContext::fail(header.offsetOf(f.triggerArea), "a user's triggers overlap its call tables");
  }

  stored.places[PartKind::User].push_back(header.offset());
  if (tableCount % 2 != 0) stored.indexPaddingAt = sortedIndex.end() - 2;
  if (f.unknown.exists()) user.unknown = static_cast<int16_t>(header.s32(f.unknown));
  readLocalProperties(in, properties, user);
  stored.params = readSet(in, refs, defines, std::nullopt);
  user.params = stored.params.params;
  const std::vector<Guid> guids =
      readTables(in, {sortedIndex, tables, triggersAt, header.u32(f.assetCount)}, user, stored);
  checkHeader(in, header, user);
  return TriggerReader(in, guids, user, stored).read(header, triggersAt);
}

}  // namespace lw::xlink
