#include "formats/xlink/edit/alignment.h"

#include <algorithm>
#include <deque>

#include "base/index_of.h"
#include "base/longest_run.h"

namespace lw::xlink {
namespace {

bool sameHead(const CallTable& a, const CallTable& b) {
  return a.body == b.body && a.subject == b.subject && a.grid == b.grid && a.jump == b.jump;
}

}  // namespace

Alignment::Alignment(Tree original)
    : base(std::move(original)),
      toSide(base.size(), kNone),
      edits({{Edit::Kind::Remove, kUserNode}}) {}

Alignment::Alignment(Tree original, Tree edited, Store& store)
    : base(std::move(original)),
      side(std::move(edited)),
      toBase(side.size(), kNone),
      toSide(base.size(), kNone),
      replaced_(side.size()),
      inPlace_(side.size()),
      successors_(side.size(), kNone) {
  for (NodeId section = 0; section < kFirstItemNode; ++section) match(section, section);
  matchTables(store);
  matchTriggers();
  side.walk(kUserNode, [&](NodeId id) { markInPlace(id); });
  listEdits(store);
}

void Alignment::match(NodeId baseNode, NodeId sideNode) {
  toBase[sideNode] = baseNode;
  toSide[baseNode] = sideNode;
}

// Pairs the unmatched children of two matched nodes whose keys are equal. A child may have no key.
template <typename Key>
void Alignment::matchChildren(NodeId sideParent, bool onlyIfUnique, Key keyOf) {
  if (toBase[sideParent] == kNone) return;
  using Pair = std::pair<std::vector<NodeId>, std::vector<NodeId>>;
  std::map<typename std::invoke_result_t<Key, const Node&>::value_type, Pair> groups;
  for (const NodeId id : base[toBase[sideParent]].children) {
    if (const auto key = toSide[id] == kNone ? keyOf(base[id]) : std::nullopt)
      groups[*key].first.push_back(id);
  }
  for (const NodeId id : side[sideParent].children) {
    if (const auto key = toBase[id] == kNone ? keyOf(side[id]) : std::nullopt)
      groups[*key].second.push_back(id);
  }
  for (const auto& [key, group] : groups) {
    const auto& [before, after] = group;
    if (onlyIfUnique && (before.size() != 1 || after.size() != 1)) continue;
    for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) match(before[i], after[i]);
  }
}

void Alignment::matchTables(Store& store) {
  const HashMap<Guid, NodeId> before = base.tablesByGuid();
  const HashMap<Guid, NodeId> after = side.tablesByGuid();
  for (const auto& [guid, id] : after) {
    if (const auto found = before.find(guid); found != before.end()) match(found->second, id);
  }
  side.walk(kUserNode, [&](NodeId id) {
    if (childKindOf(side[id].kind) != NodeKind::Table) return;
    matchChildren(id, true, [&](const Node& node) {
      const bool inBoth = before.contains(node.guid()) && after.contains(node.guid());
      return inBoth ? std::nullopt : std::optional(node.name());
    });
  });

  // With equal GUIDs, references compare equal. A match can be undone by a replaced ancestor, and
  // that can make a Jump differ, so this repeats until it is settled.
  std::optional<Tree> written;
  for (size_t renumbered = kNone; renumbered != newGuids.size();) {
    renumbered = newGuids.size();
    GuidMap toBaseGuids;
    newGuids.clear();
    for (const auto& [guid, id] : after) {
      if (toBase[id] == kNone || base[toBase[id]].guid() == guid) continue;
      toBaseGuids[guid] = base[toBase[id]].guid();
      newGuids[base[toBase[id]].guid()] = guid;
    }
    if (written) side = *written;
    if (!written && !toBaseGuids.empty()) written = side;
    side.renumber(toBaseGuids, store);
    markReplaced();
  }
}

void Alignment::markReplaced() {
  const auto unmatch = [&](NodeId sideNode) {
    if (sideNode == kNone || toBase[sideNode] == kNone) return;
    toSide[toBase[sideNode]] = kNone;
    toBase[sideNode] = kNone;
    replaced_[sideNode] = false;
  };
  side.walk(kUserNode, [&](NodeId id) {
    const NodeId before = toBase[id];
    if (before == kNone || sameHead(base[before].table, side[id].table)) return;
    replaced_[id] = true;
    for (const NodeId child : side[id].children) side.walk(child, unmatch);
    for (const NodeId child : base[before].children) {
      base.walk(child, [&](NodeId inner) { unmatch(toSide[inner]); });
    }
  });
}

void Alignment::matchTriggers() {
  const auto holdsTriggers = [&](NodeId id) { return isTrigger(childKindOf(side[id].kind)); };
  side.walk(kUserNode, [&](NodeId id) {
    if (childKindOf(side[id].kind) == NodeKind::Table) return;
    if (holdsTriggers(id)) {
      // A pasted trigger has the GUID of its original, so the untouched one is paired first.
      matchChildren(id, false, [](const Node& node) { return std::optional(node.trigger); });
      matchChildren(id, false, [](const Node& node) { return std::optional(node.guid()); });
    } else {
      matchChildren(id, false,
                    [](const Node& node) { return std::optional(node.plain.property()); });
    }
  });

  std::map<std::pair<NodeKind, Guid>, std::deque<NodeId>> moved;
  base.walk(kUserNode, [&](NodeId id) {
    if (isTrigger(base[id].kind) && toSide[id] == kNone)
      moved[{base[id].kind, base[id].guid()}].push_back(id);
  });
  side.walk(kUserNode, [&](NodeId id) {
    if (!isTrigger(side[id].kind) || toBase[id] != kNone) return;
    std::deque<NodeId>& candidates = moved[{side[id].kind, side[id].guid()}];
    if (candidates.empty()) return;
    match(candidates.front(), id);
    candidates.pop_front();
  });

  side.walk(kUserNode, [&](NodeId id) {
    if (!holdsTriggers(id)) return;
    matchChildren(id, true, [](const Node& node) {
      const Trigger& trigger = node.trigger;
      return std::optional(
          std::tuple(trigger.target, trigger.type, trigger.start, trigger.condition));
    });
  });
}

// The longest run of children that kept their order stays; the others have moved.
void Alignment::markInPlace(NodeId sideParent) {
  if (toBase[sideParent] == kNone || side[sideParent].children.empty()) return;
  HashMap<NodeId, uint32_t> positions;
  for (const NodeId id : base[toBase[sideParent]].children) {
    positions.emplace(id, static_cast<uint32_t>(positions.size()));
  }
  std::vector<NodeId> kept;
  std::vector<uint32_t> order;
  for (const NodeId id : side[sideParent].children) {
    const auto found = positions.find(toBase[id]);
    if (found == positions.end()) continue;
    inPlace_[id] = side[id].kind == NodeKind::LocalProperty;
    kept.push_back(id);
    order.push_back(found->second);
  }
  for (const size_t index : longestRisingRun(order)) inPlace_[kept[index]] = true;
  const std::vector<NodeId>& children = side[sideParent].children;
  for (size_t i = children.size() - 1; i > 0; --i) {
    successors_[children[i - 1]] = inPlace_[children[i]] ? children[i] : successors_[children[i]];
  }
}

FieldValue Alignment::newValue(const Edit& set, const Store& store) const {
  FieldValue value = getField(side[set.side], set.field, store);
  if (set.field.is(kGuidField) && side[set.side].kind == NodeKind::Table) {
    if (const auto found = newGuids.find(value.number); found != newGuids.end())
      value.number = found->second;
  }
  return value;
}

void Alignment::listFieldEdits(NodeId sideNode, const Store& store) {
  const NodeId baseNode = toBase[sideNode];
  const NodeContent& before = base[baseNode];
  const NodeContent& after = side[sideNode];
  if (before == after && (after.kind != NodeKind::Table || !newGuids.contains(after.guid())))
    return;

  const bool replaced = replaced_[sideNode];
  const auto compare = [&](NodeField field) {
    const Edit edit = {Edit::Kind::Set, baseNode, sideNode, field};
    if (field.is(kBodyField) ? replaced : getField(before, field, store) != newValue(edit, store)) {
      edits.push_back(edit);
    }
  };
  // A move to another parent takes its condition along, and a new body its @Unknown.
  const bool sameParent =
      sideNode == kUserNode || toBase[side[sideNode].parent] == base[baseNode].parent;
  for (const NodeField field : fixedFieldsOf(side, sideNode)) {
    if ((sameParent || !field.is(kCaseField)) && (!replaced || !field.is("@Unknown")))
      compare(field);
  }
  if (replaced) return;
  for (const Param& param : store[after.params()]) compare({nullptr, param.name});
  for (const Param& param : store[before.params()]) {
    if (!contains(store[after.params()], param.name, &Param::name)) compare({nullptr, param.name});
  }
}

// A holder with something in it comes and goes with its content, and is no edit of its own.
void Alignment::listEdits(const Store& store) {
  side.walk(kUserNode, [&](NodeId id) {
    const Node& node = side[id];
    if (toBase[id] != kNone) {
      if (id >= kFirstItemNode && !inPlace_[id])
        edits.push_back({Edit::Kind::Move, toBase[id], id});
      listFieldEdits(id, store);
      return;
    }
    const bool comesWithParent = side[node.parent].kind == NodeKind::Table &&
                                 (toBase[node.parent] == kNone || replaced_[node.parent]);
    if (!comesWithParent && (!isHolder(node.kind) || node.children.empty())) {
      edits.push_back({Edit::Kind::Add, kNone, id});
    }
  });
  base.walk(kUserNode, [&](NodeId id) {
    const Node& node = base[id];
    if (toSide[id] != kNone || (isHolder(node.kind) && !node.children.empty())) return;
    const NodeId parent = toSide[node.parent];
    const bool goesWithParent =
        base[node.parent].kind == NodeKind::Table && (parent == kNone || replaced_[parent]);
    if (!goesWithParent) edits.push_back({Edit::Kind::Remove, id});
  });
}

}  // namespace lw::xlink
