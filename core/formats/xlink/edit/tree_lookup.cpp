// Finding the nodes of a tree by name and by GUID, and changing GUIDs.

#include <utility>

#include "base/index_of.h"
#include "formats/xlink/edit/tree.h"

namespace lw::xlink {
namespace {

constexpr size_t kAllNodes = std::numeric_limits<size_t>::max();

uint64_t lookupKey(Lookup by, uint32_t value) { return (static_cast<uint64_t>(by) << 32U) | value; }

}  // namespace

HashMap<Guid, NodeId> Tree::tablesByGuid() const {
  HashMap<Guid, NodeId> tables(nodes_.size());
  for (const NodeId root : nodes_[kUserNode].children) {
    walk(root, [&](NodeId id) { tables.try_emplace(nodes_[id].table.guid, id); });
  }
  return tables;
}

std::optional<uint32_t> Tree::valueOf(NodeId id, Lookup by) const {
  const Node& node = nodes_[id];
  if (isTrigger(node.kind) && by == Lookup::TriggerGuid) return node.trigger.guid;
  if (isTrigger(node.kind) && by == Lookup::Target) return node.trigger.target;
  if (node.kind != NodeKind::Table || node.parent == kNone) return std::nullopt;
  if (by == Lookup::TableGuid) return node.table.guid;
  if (by == Lookup::Key) return static_cast<uint32_t>(node.table.key);
  if (by == Lookup::Target) return node.table.jump;
  const bool isDefault = nodes_[node.parent].table.body == Body::Switch &&
                         node.table.condition.kind == ConditionKind::None;
  return by == Lookup::DefaultCase && isDefault ? std::optional(node.parent) : std::nullopt;
}

void Tree::enter(NodeId id) const {
  if (!lookups_) return;
  using enum Lookup;
  for (const Lookup by : {TableGuid, TriggerGuid, Key, Target, DefaultCase}) {
    if (const std::optional<uint32_t> value = valueOf(id, by)) {
      lookups_->nodes.add(lookupKey(by, *value), id);
    }
  }
  if (nodes_[id].table.body == Body::Grid) lookups_->newGrids.push_back(id);
}

Tree::Lookups& Tree::lookups() const {
  if (lookups_) return *lookups_;
  Lookups& made = lookups_.emplace();
  walk(kUserNode, [&](NodeId id) { enter(id); });
  return made;
}

std::vector<NodeId> Tree::findAll(Lookup by, uint32_t value) const {
  return lookups().nodes.find(lookupKey(by, value), kAllNodes, [&](NodeId id) {
    return valueOf(id, by) == value && isAttached(id);
  });
}

NodeId Tree::findTable(Guid guid) const {
  const std::vector<NodeId> found = findAll(Lookup::TableGuid, guid);
  if (found.size() > 1) return tablesByGuid().at(guid);
  return found.empty() ? kNone : found.front();
}

void Tree::relabel(NodeId id) const {
  const Node& node = nodes_[id];
  enter(id);
  if (id < kFirstItemNode || !index_.covers(node.parent)) return;
  index_.add(ChildIndex::keyOf(node.parent, Label::ofName(node.name())), id);
  index_.add(ChildIndex::keyOf(node.parent, Label::ofGuid(node.guid())), id);
}

std::vector<NodeId> Tree::findTwo(NodeId parent, Label label) const {
  if (!index_.covers(parent)) {
    index_.cover(parent);
    for (const NodeId child : nodes_[parent].children) relabel(child);
  }
  return index_.find(ChildIndex::keyOf(parent, label), 2, [&](NodeId id) {
    const Node& node = nodes_[id];
    const uint32_t value = label.isGuid ? node.guid() : static_cast<uint32_t>(node.name());
    return node.parent == parent && value == label.value;
  });
}

std::vector<NodeId> Tree::childrenToTry(NodeId parent, Label label) const {
  std::vector<NodeId> found = findTwo(parent, label);
  if (found.size() > 1) found = nodes_[parent].children;
  return found;
}

NodeId Tree::findChild(NodeId parent, const Plain& holder) const {
  for (const NodeId child : childrenToTry(parent, Label::ofName(holder.name))) {
    if (nodes_[child].plain.property() == holder.property()) return child;
  }
  return kNone;
}

void Tree::renumberNode(NodeId id, const GuidMap& guids, Store& store) {
  bool changed = false;
  const auto change = [&](Guid& guid) {
    const auto found = guids.find(guid);
    if (found == guids.end()) return;
    guid = found->second;
    changed = true;
  };
  Node& node = nodes_[id];
  if (isTrigger(node.kind)) change(node.trigger.target);
  if (node.kind == NodeKind::Table) change(node.table.guid);
  if (node.table.jump) change(*node.table.jump);
  if (node.table.body == Body::Grid) {
    Grid grid = store.grids[node.table.grid];
    for (std::optional<Guid>& cell : grid.cells) {
      if (cell) change(*cell);
    }
    node.table.grid = store.grids.intern(std::move(grid));
  }
  if (changed) relabel(id);
}

void Tree::renumber(const GuidMap& guids, Store& store) {
  if (guids.empty()) return;
  for (NodeId id = 0; id < nodes_.size(); ++id) renumberNode(id, guids, store);
}

void Tree::changeGuid(Guid from, Guid to, Store& store) {
  Lookups& known = lookups();
  for (const NodeId grid : std::exchange(known.newGrids, {})) {
    for (const Guid cell : referencesOf(nodes_[grid], store)) known.gridsByCell.add(cell, grid);
  }
  const std::vector<NodeId> grids = known.gridsByCell.find(
      from, kAllNodes, [&](NodeId id) { return contains(referencesOf(nodes_[id], store), from); });
  const GuidMap one = {{from, to}};
  for (const auto& nodes :
       {findAll(Lookup::TableGuid, from), findAll(Lookup::Target, from), grids}) {
    for (const NodeId id : nodes) renumberNode(id, one, store);
  }
}

}  // namespace lw::xlink
