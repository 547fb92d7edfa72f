#include "formats/xlink/edit/tree.h"

#include <algorithm>
#include <utility>

#include "base/crc32.h"
#include "base/index_of.h"

namespace lw::xlink {
namespace {

std::optional<PartKind> partKindOf(NodeKind kind) {
  switch (kind) {
    case NodeKind::User: return PartKind::User;
    case NodeKind::Slot: return PartKind::Slot;
    case NodeKind::Action: return PartKind::Action;
    case NodeKind::Watch: return PartKind::Watch;
    case NodeKind::Table: return PartKind::Table;
    case NodeKind::ActionTrigger: return PartKind::ActionTrigger;
    case NodeKind::PropertyTrigger: return PartKind::PropertyTrigger;
    case NodeKind::AlwaysTrigger: return PartKind::AlwaysTrigger;
    default: return std::nullopt;
  }
}

// Skips whole blocks, which the compiler compares at once: a user may have 65,536 call tables.
ptrdiff_t positionOf(std::span<const NodeId> siblings, NodeId id) {
  constexpr size_t kBlockSize = 32;
  if (!siblings.empty() && siblings.back() == id) return std::ssize(siblings) - 1;
  size_t at = 0;
  for (; at + kBlockSize <= siblings.size(); at += kBlockSize) {
    uint32_t found = 0;
    for (const NodeId sibling : siblings.subspan(at).first<kBlockSize>())
      found |= sibling == id ? 1 : 0;
    if (found != 0) break;
  }
  return static_cast<ptrdiff_t>(at + indexOf(siblings.subspan(at), id));
}

}  // namespace

NodeKind childKindOf(NodeKind kind) {
  switch (kind) {
    case NodeKind::User:
    case NodeKind::Table: return NodeKind::Table;
    case NodeKind::LocalProperties: return NodeKind::LocalProperty;
    case NodeKind::Slots: return NodeKind::Slot;
    case NodeKind::Slot: return NodeKind::Action;
    case NodeKind::Action: return NodeKind::ActionTrigger;
    case NodeKind::Watches: return NodeKind::Watch;
    case NodeKind::Watch: return NodeKind::PropertyTrigger;
    case NodeKind::AlwaysTriggers: return NodeKind::AlwaysTrigger;
    default: return NodeKind::User;
  }
}

SetId& NodeContent::params() {
  if (kind == NodeKind::Table) return table.params;
  return isTrigger(kind) ? trigger.overwrites : plain.params;
}

SetId NodeContent::params() const {
  if (kind == NodeKind::Table) return table.params;
  return isTrigger(kind) ? trigger.overwrites : plain.params;
}

Tree::Tree(const UserContent& user, const Places* places) : nodes_(kFirstItemNode) {
  nodes_.reserve(kFirstItemNode + user.tables.size() + user.localProperties.size());
  for (NodeId section = 1; section < kFirstItemNode; ++section) {
    nodes_[section].kind = static_cast<NodeKind>(section);
    nodes_[section].parent = kUserNode;
  }
  nodes_[kUserNode].plain.unknown = user.unknown;
  nodes_[nodeOf(NodeKind::UserParams)].plain.params = user.params;

  const std::vector<uint32_t> parents = findParents(user.tables);
  for (size_t i = 0; i < user.tables.size(); ++i) {
    const NodeId id = add({.kind = NodeKind::Table, .table = user.tables[i]},
                          parents[i] == kNone ? kUserNode : kFirstItemNode + parents[i]);
    nodes_[id].table.descendants = 0;
  }
  for (const StringId name : user.localProperties) {
    add({NodeKind::LocalProperty, {name}}, nodeOf(NodeKind::LocalProperties));
  }
  for (const ActionSlot& slot : user.slots) {
    const NodeId slotId = add({NodeKind::Slot, {slot.name}}, nodeOf(NodeKind::Slots));
    for (const Action& action : slot.actions) {
      addTriggers(action.triggers, NodeKind::ActionTrigger,
                  add({NodeKind::Action, {.name = action.name, .prefix = action.prefix}}, slotId));
    }
  }
  for (const WatchedProperty& watch : user.watches) {
    addTriggers(watch.triggers, NodeKind::PropertyTrigger,
                add({NodeKind::Watch, {watch.property.name, watch.property.scope}},
                    nodeOf(NodeKind::Watches)));
  }
  addTriggers(user.alwaysTriggers, NodeKind::AlwaysTrigger, nodeOf(NodeKind::AlwaysTriggers));
  if (places != nullptr) takePlaces(*places);
}

void Tree::addTriggers(std::span<const Trigger> triggers, NodeKind kind, NodeId parent) {
  for (const Trigger& trigger : triggers) add({.kind = kind, .trigger = trigger}, parent);
}

void Tree::takePlaces(const Places& places) {
  ByPartKind<size_t> next;
  walk(kUserNode, [&](NodeId id) {
    const std::optional<PartKind> kind = partKindOf(nodes_[id].kind);
    if (kind && next[*kind] < places[*kind].size()) nodes_[id].place = places[*kind][next[*kind]++];
  });
}

void Tree::appendTables(NodeId table, std::vector<CallTable>& tables) const {
  const size_t index = tables.size();
  tables.push_back(nodes_[table].table);
  for (const NodeId child : nodes_[table].children) appendTables(child, tables);
  tables[index].descendants = static_cast<uint32_t>(tables.size() - index - 1);
}

std::vector<CallTable> Tree::flatten(NodeId table) const {
  std::vector<CallTable> tables;
  appendTables(table, tables);
  return tables;
}

std::vector<Trigger> Tree::triggersOf(NodeId holder) const {
  std::vector<Trigger> triggers;
  for (const NodeId id : nodes_[holder].children) {
    Trigger& trigger = triggers.emplace_back(nodes_[id].trigger);
    if (trigger.type != TriggerType::Previous) trigger.previousAction = StringId::Empty;
  }
  return triggers;
}

UserContent Tree::toUser(const Store& store, Places* places, uint32_t usualPlace) const {
  const auto childrenOf = [&](NodeKind section) { return nodes_[nodeOf(section)].children; };
  UserContent user;
  user.unknown = nodes_[kUserNode].plain.unknown;
  user.params = nodes_[nodeOf(NodeKind::UserParams)].plain.params;
  for (const NodeId id : childrenOf(NodeKind::User)) appendTables(id, user.tables);
  for (const NodeId id : childrenOf(NodeKind::LocalProperties)) {
    user.localProperties.push_back(nodes_[id].plain.name);
  }
  sortLocalProperties(user, store);
  for (const NodeId id : childrenOf(NodeKind::Slots)) {
    ActionSlot& slot = user.slots.emplace_back(ActionSlot{nodes_[id].plain.name});
    for (const NodeId action : nodes_[id].children) {
      const Plain& plain = nodes_[action].plain;
      slot.actions.push_back({plain.name, plain.prefix, triggersOf(action)});
    }
  }
  for (const NodeId id : childrenOf(NodeKind::Watches)) {
    user.watches.push_back({nodes_[id].plain.property(), triggersOf(id)});
  }
  user.alwaysTriggers = triggersOf(nodeOf(NodeKind::AlwaysTriggers));

  if (places == nullptr) return user;
  walk(kUserNode, [&](NodeId id) {
    if (const std::optional<PartKind> kind = partKindOf(nodes_[id].kind)) {
      (*places)[*kind].push_back(nodes_[id].place != kNone ? nodes_[id].place : usualPlace);
    }
  });
  return user;
}

NodeId Tree::add(const NodeContent& content, NodeId parent, NodeId before) {
  const auto id = static_cast<NodeId>(nodes_.size());
  nodes_.push_back({content});
  attach(id, parent, before);
  return id;
}

void Tree::attach(NodeId id, NodeId parent, NodeId before) {
  std::vector<NodeId>& siblings = nodes_[parent].children;
  siblings.insert(
      before == kNone ? siblings.end() : siblings.begin() + positionOf(siblings, before), id);
  nodes_[id].parent = parent;
  relabel(id);
  // What is inside it may have been forgotten while it was detached.
  if (lookups_) walk(id, [&](NodeId inner) { enter(inner); });
}

void Tree::detach(NodeId id) {
  if (nodes_[id].parent == kNone) return;
  std::vector<NodeId>& siblings = nodes_[std::exchange(nodes_[id].parent, kNone)].children;
  const auto place = siblings.begin() + positionOf(siblings, id);
  if (place != siblings.end()) siblings.erase(place);
}

NodeId Tree::nextSibling(NodeId id) const {
  const std::vector<NodeId>& siblings = nodes_[nodes_[id].parent].children;
  const auto next = siblings.begin() + positionOf(siblings, id) + 1;
  return next != siblings.end() ? *next : kNone;
}

void Tree::replaceBody(NodeId table, const Tree& from, NodeId source) {
  for (const NodeId child : nodes_[table].children) nodes_[child].parent = kNone;
  nodes_[table].children.clear();
  CallTable& mine = nodes_[table].table;
  const CallTable& theirs = from[source].table;
  mine.body = theirs.body;
  mine.params = theirs.params;
  mine.subject = theirs.subject;
  mine.unknown = theirs.unknown;
  mine.grid = theirs.grid;
  mine.jump = theirs.jump;
  relabel(table);
  for (const NodeId child : from[source].children) graft(from, child, table);
}

void Tree::remove(NodeId id) {
  const NodeId parent = nodes_[id].parent;
  detach(id);
  prune(parent);
}

void Tree::prune(NodeId holder) {
  if (holder != kNone && isHolder(nodes_[holder].kind) && nodes_[holder].children.empty()) {
    remove(holder);
  }
}

bool Tree::isInside(NodeId id, NodeId ancestor) const {
  while (id != kNone && id != ancestor) id = nodes_[id].parent;
  return id != kNone;
}

size_t Tree::depthOf(NodeId id) const {
  size_t depth = 0;
  for (; nodes_[id].parent != kNone; id = nodes_[id].parent) ++depth;
  return depth;
}

size_t Tree::heightOf(NodeId id) const {
  size_t below = 0;
  for (const NodeId child : nodes_[id].children) below = std::max(below, heightOf(child));
  return below + 1;
}

void Tree::declareProperties(NodeId id, const Store& store) {
  std::vector<Property> read;
  const auto collect = [&](NodeId one) {
    std::ranges::copy(propertiesOf(nodes_[one], store), std::back_inserter(read));
  };
  walk(id, collect);
  if (nodes_[id].kind == NodeKind::PropertyTrigger) collect(nodes_[id].parent);
  const NodeId list = nodeOf(NodeKind::LocalProperties);
  for (const Property property : read) {
    if (property.scope == Scope::Local && findChild(list, {property.name}) == kNone) {
      add({NodeKind::LocalProperty, {property.name}}, list);
    }
  }
}

bool sameSubtree(const Tree& a, NodeId inA, const Tree& b, NodeId inB) {
  return static_cast<const NodeContent&>(a[inA]) == b[inB] &&
         std::ranges::equal(a[inA].children, b[inB].children,
                            [&](NodeId x, NodeId y) { return sameSubtree(a, x, b, y); });
}

std::vector<Guid> referencesOf(const NodeContent& node, const Store& store) {
  if (isTrigger(node.kind)) return {node.trigger.target};
  if (node.table.jump) return {*node.table.jump};
  std::vector<Guid> targets;
  for (const std::optional<Guid>& cell : store.grids[node.table.grid].cells) {
    if (cell) targets.push_back(*cell);
  }
  return targets;
}

std::vector<std::pair<Guid, NodeId>> findStranded(const Tree& tree, const Store& store) {
  const HashMap<Guid, NodeId> tables = tree.tablesByGuid();
  std::vector<std::pair<Guid, NodeId>> stranded;
  tree.walk(kUserNode, [&](NodeId id) {
    for (const Guid target : referencesOf(tree[id], store)) {
      if (!tables.contains(target)) stranded.emplace_back(target, id);
    }
  });
  return stranded;
}

std::vector<Property> propertiesOf(const NodeContent& node, const Store& store) {
  std::vector<Property> properties;
  if (node.kind == NodeKind::Watch) properties.push_back(node.plain.property());
  if (node.table.subject.scope != Scope::None) properties.push_back(node.table.subject);
  if (node.table.body == Body::Grid) {
    properties.push_back(store.grids[node.table.grid].rowProperty);
    properties.push_back(store.grids[node.table.grid].columnProperty);
  }
  for (const Param& param : store[node.params()]) {
    if (param.kind == ValueKind::Curve) properties.push_back(store.curves[param.data].property);
  }
  return properties;
}

Guid deriveGuid(std::string_view seed, const std::function<bool(Guid)>& isFree) {
  Guid guid = crc32(seed);
  while (!isFree(guid)) ++guid;
  return guid;
}

}  // namespace lw::xlink
