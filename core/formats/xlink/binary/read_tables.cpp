// A user's call tables. The tree comes from the containers' ranges: other tools leave the parent
// fields empty.

#include <algorithm>

#include "base/format.h"
#include "base/hash_map.h"
#include "formats/xlink/binary/read_context.h"
#include "formats/xlink/limits.h"

namespace lw::xlink {
namespace {

constexpr std::string_view kContainer = "a container";

// A call table in stored order, before it takes its place in the tree.
struct Node {
  CallTable table;
  ByteView keyBytes;
  StoredUses uses;
  uint32_t containerAt = kNone;
  uint32_t containerEnd = 0;
  uint32_t firstChild = 0;
  uint32_t childEnd = 0;
  uint32_t parent = kNone;
  uint32_t modelIndex = kNone;
};

class TableReader {
 public:
  TableReader(ReadContext& in, const TableArea& area, User& user, StoredUser& stored)
      : in_(in), layout_(in.layout), area_(area), user_(user), stored_(stored) {}

  std::vector<Guid> read() {
    const uint32_t count = area_.tables.count();
    nodes_.resize(count);
    readGuids();
    for (uint32_t number = 0; number < count; ++number) readNode(number);

    user_.tables.reserve(count);
    stored_.tables.reserve(count);
    stored_.uses[PartKind::Table].reserve(count);
    stored_.places[PartKind::Table].reserve(count);
    for (uint32_t number = 0; number < count; ++number) {
      if (nodes_[number].parent == kNone) addToTree(number, 1);
    }
    for (uint32_t number = 0; number < count; ++number) readParentField(number);
    listContainerRecords();
    readSortedIndex();
    return std::move(guids_);
  }

 private:
  [[noreturn]] void fail(uint32_t number, std::string_view problem) const {
    ReadContext::fail(
        area_.tables[number].offset(),
        format("call table {} {}", quoted(in_.store[nodes_[number].table.key]), problem));
  }

  // The text refers to call tables by GUID, so a repeat gets the next free number.
  void readGuids() {
    HashSet<Guid> taken(nodes_.size());
    std::vector<uint32_t> repeats;
    guids_.reserve(nodes_.size());
    for (uint32_t number = 0; number < nodes_.size(); ++number) {
      guids_.push_back(area_.tables[number].u32(layout_.table.guid));
      if (!taken.insert(guids_.back()).second) repeats.push_back(number);
    }
    Guid unused = 1;
    for (const uint32_t number : repeats) {
      while (!taken.insert(unused).second) ++unused;
      in_.change(area_.tables[number].offsetOf(layout_.table.guid),
                 format("user {} has GUID 0x{:08x} twice; the later call table becomes 0x{:08x}",
                        quoted(displayName(user_, in_.store)), guids_[number], unused));
      guids_[number] = unused;
    }
  }

  void readNode(uint32_t number) {
    const Layout::Table& f = layout_.table;
    const Record record = area_.tables[number];
    Node& node = nodes_[number];
    const uint32_t flags = record.u32(f.flags);
    const StoredString& key =
        in_.stringAt(record[f.key], record.offsetOf(f.key), "a call table's key");
    node.table.key = key.text;
    node.keyBytes = in_.bytesOf(key);
    node.table.guid = guids_[number];
    node.table.emitCount = record.s32(f.emitCount);
    node.table.oneshot = (flags & kTableOneshot) != 0;
    node.table.noPause = (flags & kTableNoPause) != 0;
    node.table.userFlags = static_cast<uint8_t>(flags >> kTableUserFlagsShift);
    node.uses.condition = findCondition(in_, record, f.condition);

    if ((flags & kTableIsContainer) != 0) {
      if (record[f.body] >= area_.end - area_.tables.end()) fail(number, "has no container record");
      readContainer(number, area_.tables.end() + record.u32(f.body));
      return;
    }
    node.uses.set = in_.assetSets.find(record[f.body]);
    if (node.uses.set == kNone) fail(number, "does not point at a parameter set");
    node.table.params = in_.out.pools.assetSets[node.uses.set].params;
    if (record[f.assetNumber] >= area_.assetCount) {
      in_.flaw(Severity::Error, record.offsetOf(f.assetNumber), "an asset's number is too high");
    }
  }

  void readContainer(uint32_t number, uint32_t at) {
    const Layout::Container& f = layout_.container;
    const Record head(in_.file, at, f.size, kContainer);
    Node& node = nodes_[number];
    const Body newest = layout_.grid.size == 0 ? Body::Sequence : Body::Jump;
    node.table.body = static_cast<Body>(
        ReadContext::choice(head, f.kind, static_cast<size_t>(newest) + 1, "kind of container"));
    if (node.table.body == Body::Blend && head[f.byProperty] != 0) node.table.body = Body::BlendBy;
    node.containerAt = at;
    node.containerEnd = head.end();

    const uint32_t first = head.u32(f.firstChild);
    const uint32_t last = head.u32(f.lastChild);
    if (node.table.body == Body::Jump) {
      if (first != kNone && first >= nodes_.size()) fail(number, "jumps outside its user");
      if (first != kNone) node.table.jump = guids_[first];
    } else if (first != kNone || last != kNone) {
      if (first > last || last >= nodes_.size()) fail(number, "has children outside its user");
      node.firstChild = first;
      node.childEnd = last + 1;
    }
    for (uint32_t child = node.firstChild; child < node.childEnd; ++child) {
      if (nodes_[child].parent != kNone) fail(number, "shares a child with another container");
      nodes_[child].parent = number;
    }

    if (hasSubject(node.table.body)) readSelector(node);
    if (node.table.body == Body::Grid) readGrid(number);
    if (node.containerEnd > area_.end) fail(number, "has a record that runs into the triggers");
  }

  void readSelector(Node& node) {
    const Layout::Selector& f = layout_.selector;
    const Record record(in_.file, node.containerEnd, f.size, kContainer);
    node.containerEnd = record.end();
    node.table.unknown = record.s32(f.unknown);
    const bool isSwitch = node.table.body == Body::Switch;
    const bool global = record[f.global] != 0;
    if (isSwitch && record[f.slot] != 0) {
      node.table.subject = {Scope::ActionSlot, in_.name(record, f.subject, "the name of a slot")};
    } else if (global || !isSwitch || record.s32(f.propertyIndex) >= 0) {
      node.table.subject = in_.property(record, f.subject, f.propertyIndex, global);
    }
  }

  std::vector<StringId> readGridValues(uint32_t number, const RecordArray& values, Scope scope) {
    std::vector<StringId> names;
    for (size_t i = 0; i < values.count(); ++i) {
      const uint32_t value = values[i].u32(kU32);
      if (scope == Scope::Local && value >= in_.out.localEnums.size()) {
        fail(number, "has a grid value that is no local enum name");
      }
      const StringId name = scope == Scope::Local ? in_.out.localEnums[value]
                                                  : in_.name(values[i], kU32, "a grid value");
      if (std::ranges::find(names, name) != names.end()) fail(number, "lists a grid value twice");
      names.push_back(name);
    }
    return names;
  }

  void readGrid(uint32_t number) {
    const Layout::GridHead& f = layout_.grid;
    Node& node = nodes_[number];
    const Record head(in_.file, node.containerEnd, f.size, kContainer);
    const RecordArray rows(in_.file, head.end(), head[f.rows], 4, kContainer);
    const RecordArray columns(in_.file, rows.end(), head[f.columns], 4, kContainer);
    const RecordArray cells(in_.file, columns.end(), head[f.rows] * head[f.columns], 4, kContainer);
    node.containerEnd = cells.end();
    gridBytes_ += cells.end() - head.offset();
    if (gridBytes_ > area_.end - area_.tables.end()) fail(number, "shares its grid with another");

    Grid grid;
    grid.rowProperty = in_.property(head, f.rowProperty, f.rowIndex, (head[f.scopes] & 1U) != 0);
    grid.columnProperty =
        in_.property(head, f.columnProperty, f.columnIndex, (head[f.scopes] & 2U) != 0);
    if (cells.count() > 0) {
      grid.rows = readGridValues(number, rows, grid.rowProperty.scope);
      grid.columns = readGridValues(number, columns, grid.columnProperty.scope);
    }
    for (size_t i = 0; i < cells.count(); ++i) {
      const uint32_t child = cells[i].u32(kU32);
      if (child != kNone && (child < node.firstChild || child >= node.childEnd)) {
        fail(number, "has a grid cell that is not one of its children");
      }
      grid.cells.push_back(child == kNone ? std::nullopt : std::optional(guids_[child]));
    }
    node.table.grid = in_.store.grids.intern(std::move(grid));
  }

  // Real files have conditions that the parent ignores. Those stay in the baseline alone.
  Condition conditionOf(uint32_t number) {
    const Node& node = nodes_[number];
    if (node.parent == kNone) return {};
    const CallTable& parent = nodes_[node.parent].table;
    const std::vector<StoredCondition>& conditions = in_.out.pools.conditions;
    const bool present = node.uses.condition < conditions.size();
    if (parent.body == Body::Switch && present) {
      return useComparison(in_, node.uses.condition, parent.subject, area_.tables[number].offset());
    }
    const Condition condition = present ? conditions[node.uses.condition].condition : Condition{};
    const ConditionKind wanted = conditionKindUnder(parent.body);
    if (condition.kind == wanted) return condition;
    // The game never chooses a child without a condition, which is what a weight of 0 says.
    if (wanted == ConditionKind::Weight && !present) return {ConditionKind::Weight};
    if (wanted == ConditionKind::Weight) fail(number, "has no weight");
    if (wanted == ConditionKind::Range) fail(number, "has no blend range");
    return {};
  }

  void addToTree(uint32_t number, size_t depth) {
    if (depth > kMaxNesting) fail(number, format("is nested more than {} deep", kMaxNesting));
    Node& node = nodes_[number];
    node.modelIndex = static_cast<uint32_t>(user_.tables.size());
    node.table.condition = conditionOf(number);
    user_.tables.push_back(node.table);
    stored_.tables.push_back({number, kNone, node.containerAt});
    stored_.uses[PartKind::Table].push_back(node.uses);
    stored_.places[PartKind::Table].push_back(area_.tables[number].offset());
    for (uint32_t child = node.firstChild; child < node.childEnd; ++child) {
      addToTree(child, depth + 1);
    }
    user_.tables[node.modelIndex].descendants =
        static_cast<uint32_t>(user_.tables.size()) - node.modelIndex - 1;
  }

  void readParentField(uint32_t number) {
    const Node& node = nodes_[number];
    if (node.modelIndex == kNone) fail(number, "is inside itself");
    const uint32_t parent = area_.tables[number].u32(layout_.table.parent);
    if (node.parent != kNone || parent >= nodes_.size()) return;
    const Node& claimed = nodes_[parent];
    if (!hasChildren(claimed.table.body)) {
      stored_.tables[node.modelIndex].assetParent = claimed.modelIndex;
    } else if (claimed.childEnd == 0) {
      fail(parent, "has lost its children");
    }
  }

  // Between the records in use lie bare heads that nothing points at.
  void listContainerRecords() {
    std::vector<const Node*> live;
    for (const Node& node : nodes_) {
      if (node.containerAt != kNone) live.push_back(&node);
    }
    std::ranges::stable_sort(live, {}, &Node::containerAt);
    const auto headSize = static_cast<uint32_t>(layout_.container.size);
    uint32_t at = area_.tables.end();
    const auto addDeadUpTo = [&](uint32_t end) {
      for (; at + headSize <= end; at += headSize) stored_.containers.push_back({at, kNone});
    };
    for (const Node* node : live) {
      addDeadUpTo(node->containerAt);
      stored_.containers.push_back({node->containerAt, node->modelIndex});
      at = std::max(at, node->containerEnd);
    }
    addDeadUpTo(area_.end);
  }

  void readSortedIndex() {
    std::vector<bool> listed(nodes_.size());
    ByteView previousKey;
    stored_.sortedIndex.reserve(nodes_.size());
    for (size_t i = 0; i < nodes_.size(); ++i) {
      const Record entry = area_.sortedIndex[i];
      const uint32_t number = entry.u32(kU16);
      const bool valid = number < nodes_.size() && !listed[number];
      const ByteView key = valid ? nodes_[number].keyBytes : "";
      if (!valid || key < previousKey) {
        in_.flaw(Severity::Error, entry.offset(),
                 format("the keys of user {} are out of order, so the game misses some",
                        quoted(displayName(user_, in_.store))));
        stored_.sortedIndex.clear();
        return;
      }
      listed[number] = true;
      previousKey = key;
      stored_.sortedIndex.push_back(nodes_[number].modelIndex);
    }
  }

  ReadContext& in_;
  const Layout& layout_;
  const TableArea& area_;
  User& user_;
  StoredUser& stored_;
  std::vector<Node> nodes_;
  std::vector<Guid> guids_;
  size_t gridBytes_ = 0;
};

}  // namespace

std::vector<Guid> readTables(ReadContext& in, const TableArea& area, User& user,
                             StoredUser& stored) {
  return TableReader(in, area, user, stored).read();
}

}  // namespace lw::xlink
