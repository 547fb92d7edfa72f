// Makes the additions of several mods to one user comparable.

#include <utility>

#include "base/format.h"
#include "formats/xlink/edit/node_printer.h"
#include "formats/xlink/edit/user_merge.h"

namespace lw::xlink {
namespace {

class GuidReconciler {
 public:
  GuidReconciler(UserMerge& merge, Store& store)
      : merge_(merge),
        store_(store),
        baseTables_(merge.sides.front().alignment.base.tablesByGuid()) {
    for (const UserSide& side : merge.sides) {
      for (const Tree* tree : {&side.alignment.base, &side.alignment.side}) {
        tree->walk(kUserNode, [&](NodeId id) { inUse_.insert((*tree)[id].guid()); });
      }
      for (const auto& [old, now] : side.alignment.newGuids) inUse_.insert(now);
    }
  }

  void reconcile() {
    for (UserSide& side : merge_.sides) {
      if (side.user == nullptr) continue;
      reconcileTables(side.alignment);
      reconcileTriggers(side.alignment);
    }
  }

 private:
  Guid freshFor(Guid taken) {
    return deriveGuid(hashText(taken), [&](Guid guid) { return inUse_.insert(guid).second; });
  }

  // Numbers what `key` names, as one side may add several things alike.
  static std::string numbered(const std::string& key, HashMap<std::string, size_t>& counts) {
    return format("{}#{}", key, counts[key]++);
  }

  // One new key is one call table, whatever GUID each mod gave it. If the two have the same keys
  // throughout, so are their descendants.
  void pair(std::span<const CallTable> mine, std::span<const CallTable> theirs, GuidMap& guids) {
    const bool sameShape =
        std::ranges::equal(mine, theirs, [](const CallTable& a, const CallTable& b) {
          return a.key == b.key && a.descendants == b.descendants;
        });
    for (size_t i = 0; i < (sameShape ? mine.size() : 1); ++i) {
      if (!baseTables_.contains(mine[i].guid) && !baseTables_.contains(theirs[i].guid)) {
        guids[mine[i].guid] = theirs[i].guid;
      }
    }
  }

  void reconcileTables(Alignment& alignment) {
    Tree& tree = alignment.side;
    std::vector<std::pair<std::string, NodeId>> roots;
    HashMap<std::string, size_t> counts;
    GuidMap guids;
    for (const Edit& edit : alignment.edits) {
      const bool adds = edit.kind == Edit::Kind::Add && tree[edit.side].kind == NodeKind::Table;
      if (!adds && !edit.replacesBody()) continue;
      const std::string key =
          adds ? format("{}/{}", identityOf(alignment, tree[edit.side].parent, store_),
                        store_[tree[edit.side].name()])
               : identityOf(alignment, edit.side, store_);
      roots.emplace_back(numbered(key, counts), edit.side);
      if (const auto found = subtrees_.find(roots.back().first); found != subtrees_.end()) {
        pair(tree.flatten(edit.side), found->second, guids);
      }
    }
    for (const auto& [guid, id] : tree.tablesByGuid()) {
      if (addedTables_.contains(guid) && !guids.contains(guid)) guids[guid] = freshFor(guid);
    }
    tree.renumber(guids, store_);
    for (const auto& [key, id] : roots) subtrees_.try_emplace(key, tree.flatten(id));
    for (const auto& [guid, id] : tree.tablesByGuid()) {
      if (!baseTables_.contains(guid)) addedTables_.insert(guid);
    }
  }

  void reconcileTriggers(Alignment& alignment) {
    Tree& tree = alignment.side;
    NodePrinter printer(store_, true);
    HashMap<std::string, size_t> counts;
    std::vector<Guid> added;
    for (const Edit& edit : alignment.edits) {
      if (edit.kind != Edit::Kind::Add || !isTrigger(tree[edit.side].kind)) continue;
      Guid& guid = tree[edit.side].trigger.guid;
      const Guid written = std::exchange(guid, 0);
      const std::string key = numbered(
          identityOf(alignment, tree[edit.side].parent, store_) + printer.node(tree, edit.side),
          counts);
      const auto [equal, isFirst] = triggers_.try_emplace(key, written);
      if (isFirst && addedTriggers_.contains(written)) equal->second = freshFor(written);
      guid = equal->second;
      tree.relabel(edit.side);
      added.push_back(guid);
    }
    addedTriggers_.insert(added.begin(), added.end());
  }

  UserMerge& merge_;
  Store& store_;
  HashMap<Guid, NodeId> baseTables_;
  HashSet<Guid> inUse_;
  HashSet<Guid> addedTables_;
  HashSet<Guid> addedTriggers_;
  HashMap<std::string, std::vector<CallTable>> subtrees_;
  HashMap<std::string, Guid> triggers_;
};

}  // namespace

std::string identityOf(const Alignment& alignment, NodeId sideNode, const Store& store) {
  const Node& node = alignment.side[sideNode];
  if (alignment.toBase[sideNode] != kNone) return format("{}", alignment.toBase[sideNode]);
  if (node.kind == NodeKind::Table) return hashText(node.guid());
  return format("{}/{}{}", identityOf(alignment, node.parent, store), node.plain.prefix ? "@" : "",
                stepTo(alignment.side, sideNode, store));
}

void reconcileGuids(UserMerge& merge, Store& store) {
  if (merge.sides.size() > 1) GuidReconciler(merge, store).reconcile();
}

}  // namespace lw::xlink
