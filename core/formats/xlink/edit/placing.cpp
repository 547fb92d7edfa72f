#include "formats/xlink/edit/placing.h"

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

void requireRoomUnder(const Tree& tree, NodeId parent, NodeKind kind, size_t height) {
  const Node& node = tree[parent];
  if (node.kind == NodeKind::Table && !hasChildren(node.table.body)) {
    throw Error(format(
        "this is {} {}, which cannot hold call tables; give it a container as its "
        "Execute first",
        node.table.body == Body::Asset ? "an" : "a", words::of(words::kBodies, node.table.body)));
  }
  if (childKindOf(node.kind) != kind || kind == NodeKind::User) {
    throw Error("that kind of thing cannot go here");
  }
  // The checker has the exact limit. This one stops repeated copies from doubling without end.
  if (tree.size() > 4 * kMaxTables)
    throw Error(format("a user can have {} call tables", kMaxTables));
  if (kind == NodeKind::Table && tree.depthOf(parent) + height > kMaxNesting) {
    throw Error(format("call tables would be nested more than {} deep", kMaxNesting));
  }
}

NodeId usualSuccessor(const Tree& tree, NodeId parent, const NodeContent& node) {
  if (tree[parent].table.body != Body::Switch || node.table.condition.kind == ConditionKind::None) {
    return kNone;
  }
  const std::vector<NodeId> defaults = tree.findAll(Lookup::DefaultCase, parent);
  if (defaults.size() < 2) return defaults.empty() ? kNone : defaults.front();
  for (const NodeId child : tree[parent].children) {
    if (tree[child].table.condition.kind == ConditionKind::None) return child;
  }
  return kNone;
}

void fitCondition(CallTable& table, const NodeContent& parent) {
  const ConditionKind wanted = conditionKindUnder(parent.table.body);
  if (table.condition.kind == wanted) return;
  table.condition = {};
  if (wanted == ConditionKind::Weight)
    table.condition = {.kind = wanted, .value = Float::of(1).bits};
  if (wanted == ConditionKind::Range) table.condition = {.kind = wanted, .high = Float::of(1)};
}

NodeId copyTable(const Tree& from, NodeId source, Tree& to, NodeId parent, StringId key,
                 Store& store) {
  Tree copy;
  const NodeId root = copy.graft(from, source, kUserNode);
  requireRoomUnder(to, parent, NodeKind::Table, copy.heightOf(root));
  copy[root].table.key = key;
  copy.relabel(root);
  fitCondition(copy[root].table, to[parent]);

  const auto exists = [&](Guid guid) { return !to.findAll(Lookup::TableGuid, guid).empty(); };
  HashSet<Guid> taken = guidsInside(copy, root);
  GuidMap fresh;
  copy.walk(root, [&](NodeId id) {
    const Guid old = copy[id].table.guid;
    if (!exists(old)) return;
    fresh[old] = deriveGuid(format("{:08x}/{}", old, store[key]),
                            [&](Guid guid) { return !exists(guid) && taken.insert(guid).second; });
  });
  copy.renumber(fresh, store);
  const NodeId placed = to.graft(copy, root, parent, usualSuccessor(to, parent, copy[root]));
  to.declareProperties(placed, store);
  return placed;
}

size_t removeTriggersOf(Tree& tree, const HashSet<Guid>& targets) {
  size_t count = 0;
  for (const Guid target : targets) {
    for (const NodeId id : tree.findAll(Lookup::Target, target)) {
      if (!isTrigger(tree[id].kind)) continue;
      tree.remove(id);
      ++count;
    }
  }
  return count;
}

HashSet<Guid> guidsInside(const Tree& tree, NodeId table) {
  HashSet<Guid> guids;
  tree.walk(table, [&](NodeId id) {
    if (tree[id].kind == NodeKind::Table) guids.insert(tree[id].table.guid);
  });
  return guids;
}

}  // namespace lw::xlink
