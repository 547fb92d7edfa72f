// Carries out the edits of several mods on one user.

#include "base/index_of.h"
#include "formats/xlink/edit/user_merge.h"

namespace lw::xlink {
namespace {

// Puts one side's new and moved nodes into the combined tree, where base nodes keep their ids.
class Placer {
 public:
  Placer(const Alignment& alignment, Tree& tree, size_t baseSize)
      : alignment_(alignment),
        side_(alignment.side),
        tree_(tree),
        baseSize_(baseSize),
        nextToList_(static_cast<NodeId>(baseSize)) {}

  NodeId add(NodeId node) {
    if (isHolder(side_[node].kind)) return find(node);
    const NodeId parent = find(side_[node].parent);
    return tree_.graft(side_, node, parent, successorIn(parent, node),
                       [&](NodeId inner) { return alignment_.toBase[inner] == kNone; });
  }

  // False if the node would be inside itself. A move into a container that was left out does
  // nothing.
  bool move(const Edit& edit) {
    const NodeId parent = find(side_[edit.side].parent);
    if (parent == kNone) return true;
    if (tree_.isInside(parent, edit.base)) return false;
    const bool changesParent = alignment_.changesParent(edit);
    if (!changesParent && tree_[edit.base].parent != parent) return true;
    tree_.detach(edit.base);
    tree_.attach(edit.base, parent, successorIn(parent, edit.side));
    if (changesParent) {
      tree_[edit.base].table.condition = side_[edit.side].table.condition;
      tree_[edit.base].trigger.condition = side_[edit.side].trigger.condition;
    }
    return true;
  }

 private:
  // A new holder is shared with any other mod that made one of its name.
  NodeId find(NodeId node) {
    if (alignment_.toBase[node] != kNone) return alignment_.toBase[node];
    if (side_[node].kind == NodeKind::Table) return findNewTable(side_[node].guid());
    if (const auto known = holders_.find(node); known != holders_.end()) return known->second;
    const NodeId parent = find(side_[node].parent);
    NodeId found = kNone;
    for (const NodeId child : tree_.childrenToTry(parent, Label::ofName(side_[node].name()))) {
      if (found == kNone && child >= baseSize_ && !ownHolders_.contains(child) &&
          tree_[child].plain == side_[node].plain)
        found = child;
    }
    if (found == kNone) found = tree_.add(side_[node], parent, successorIn(parent, node));
    ownHolders_.insert(found);
    return holders_[node] = found;
  }

  NodeId findNewTable(Guid guid) {
    for (; nextToList_ < tree_.size(); ++nextToList_) {
      const Node& node = tree_[nextToList_];
      if (node.kind == NodeKind::Table) newTables_.try_emplace(node.guid(), nextToList_);
    }
    const auto found = newTables_.find(guid);
    return found != newTables_.end() ? found->second : kNone;
  }

  // Nodes are placed in text order, each before the next sibling that does not move.
  NodeId successorIn(NodeId parent, NodeId node) {
    const NodeId sideParent = side_[node].parent;
    const auto isUnderParent = [&](NodeId id) { return id != kNone && tree_[id].parent == parent; };
    if (side_[sideParent].kind != NodeKind::Table || alignment_.toBase[sideParent] != kNone) {
      for (NodeId next = alignment_.successorOf(node); next != kNone;
           next = alignment_.successorOf(next)) {
        if (isUnderParent(alignment_.toBase[next])) return alignment_.toBase[next];
      }
      return kNone;
    }
    // In a new container, the new children came with it.
    const std::vector<NodeId>& siblings = side_[sideParent].children;
    for (size_t i = indexOf(siblings, node) + 1; i < siblings.size(); ++i) {
      if (alignment_.toBase[siblings[i]] != kNone) continue;
      if (const NodeId successor = find(siblings[i]); isUnderParent(successor)) return successor;
    }
    return kNone;
  }

  const Alignment& alignment_;
  const Tree& side_;
  Tree& tree_;
  size_t baseSize_;
  NodeId nextToList_;
  HashMap<Guid, NodeId> newTables_;
  HashMap<NodeId, NodeId> holders_;
  HashSet<NodeId> ownHolders_;
};

class Combiner {
 public:
  Combiner(const UserMerge& merge, const Tree& base, std::vector<bool>& dropped,
           const ParamDefines& defines, Store& store)
      : merge_(merge), base_(base), dropped_(dropped), defines_(defines), store_(store) {}

  CombinedUser combine() {
    do {
      out_ = {base_};
      newGuids_.clear();
      done_.clear();
      causes_.clear();
      place();
      setFields();
      remove();
    } while (dropWhatCannotStand());
    out_.tree.renumber(newGuids_, store_);
    return std::move(out_);
  }

 private:
  // Calls `apply(edit, change)` for each edit of that kind, unless it is dropped or another mod's
  // equal edit has been applied.
  template <typename Apply>
  void forEachEdit(const UserSide& side, std::initializer_list<Edit::Kind> kinds, Apply apply) {
    for (size_t e = 0; e < side.alignment.edits.size(); ++e) {
      const Edit& edit = side.alignment.edits[e];
      if (contains(kinds, edit.kind) && !dropped_[side.firstChange + e] &&
          (merge_.sides.size() == 1 || done_.insert(side.signatures[e]).second)) {
        apply(edit, side.firstChange + e);
      }
    }
  }

  void blame(NodeId root, size_t change) {
    out_.tree.walk(root, [&](NodeId id) {
      if (id == root || id >= base_.size()) causes_[id] = change;
    });
  }

  void place() {
    for (const UserSide& side : merge_.sides) {
      Placer placer(side.alignment, out_.tree, base_.size());
      forEachEdit(side, {Edit::Kind::Add, Edit::Kind::Move}, [&](const Edit& edit, size_t change) {
        if (edit.kind == Edit::Kind::Add) {
          blame(placer.add(edit.side), change);
        } else if (!placer.move(edit)) {
          out_.hadCycle = true;
        }
      });
    }
  }

  void setFields() {
    for (const UserSide& side : merge_.sides) {
      forEachEdit(side, {Edit::Kind::Set}, [&](const Edit& edit, size_t change) {
        Node& node = out_.tree[edit.base];
        if (edit.replacesBody()) {
          out_.tree.replaceBody(edit.base, side.alignment.side, edit.side);
        } else if (edit.field.is(kGuidField) && node.kind == NodeKind::Table) {
          newGuids_[node.guid()] = side.alignment.newValue(edit, store_).number;
        } else {
          setField(node, edit.field, side.alignment.newValue(edit, store_), defines_, store_);
          out_.tree.relabel(edit.base);
        }
        if (edit.replacesBody() || edit.field.is(kTargetField)) blame(edit.base, change);
      });
    }
  }

  // A holder goes only if it ends up empty: another mod may have put something in it.
  void remove() {
    Tree& tree = out_.tree;
    HashSet<NodeId> unwanted;
    for (const UserSide& side : merge_.sides) {
      if (side.user == nullptr) continue;
      forEachEdit(side, {Edit::Kind::Remove}, [&](const Edit& edit, size_t) {
        if (isHolder(base_[edit.base].kind)) {
          unwanted.insert(edit.base);
        } else {
          tree.detach(edit.base);
        }
      });
      for (NodeId id = 0; id < base_.size(); ++id) {
        if (isHolder(base_[id].kind) && !base_[id].children.empty() &&
            side.alignment.toSide[id] == kNone) {
          unwanted.insert(id);
        }
      }
    }
    for (auto id = static_cast<NodeId>(base_.size()); id-- > 0;) {
      if (unwanted.contains(id) && tree[id].children.empty()) tree.detach(id);
    }
  }

  bool drop(size_t change) {
    const bool isNew = !dropped_[change];
    dropped_[change] = true;
    return isNew;
  }

  // Undoes whatever takes a base node away.
  bool restore(NodeId node) {
    bool any = false;
    for (const UserSide& side : merge_.sides) {
      for (size_t e = 0; side.user != nullptr && e < side.alignment.edits.size(); ++e) {
        const Edit& edit = side.alignment.edits[e];
        const bool takes =
            edit.kind == Edit::Kind::Remove || (edit.replacesBody() && edit.base != node);
        if (takes && base_.isInside(node, edit.base)) any = drop(side.firstChange + e) || any;
      }
    }
    return any;
  }

  bool dropCauseOf(NodeId node) {
    const auto cause = causes_.find(node);
    return cause != causes_.end() && drop(cause->second);
  }

  // Undoes whatever takes a child from a base container.
  bool restoreChildren(NodeId parent) {
    bool any = false;
    for (const UserSide& side : merge_.sides) {
      for (size_t e = 0; e < side.alignment.edits.size(); ++e) {
        const Edit& edit = side.alignment.edits[e];
        const bool departs = edit.kind == Edit::Kind::Remove || side.alignment.changesParent(edit);
        if (departs && base_[edit.base].parent == parent) any = drop(side.firstChange + e) || any;
      }
    }
    return any;
  }

  bool lacksChildren(NodeId id) const {
    const Node& node = out_.tree[id];
    if (!hasChildren(node.table.body)) return false;
    const auto isChild = [&](Guid guid) {
      return contains(node.children, guid, [&](NodeId child) { return out_.tree[child].guid(); });
    };
    return (node.children.empty() && (id >= base_.size() || !base_[id].children.empty())) ||
           !std::ranges::all_of(referencesOf(node, store_), isChild);
  }

  bool mendTables() {
    bool any = false;
    const HashMap<Guid, NodeId> first = out_.tree.tablesByGuid();
    out_.tree.walk(kUserNode, [&](NodeId id) {
      if (out_.tree[id].kind != NodeKind::Table) return;
      if (const NodeId twin = first.at(out_.tree[id].guid()); twin != id)
        any = dropCauseOf(std::max(id, twin)) || any;
      if (lacksChildren(id))
        any = (id < base_.size() ? restoreChildren(id) : dropCauseOf(id)) || any;
    });
    return any;
  }

  // One mod's changes can depend on each other. With one left out, something may point at nothing,
  // sit in a removed container, have no children, or have a GUID that is no longer free.
  bool dropWhatCannotStand() {
    bool any = mendTables();
    const HashMap<Guid, NodeId> baseTables = base_.tablesByGuid();
    for (const auto& [target, node] : findStranded(out_.tree, store_)) {
      if (const auto had = baseTables.find(target); had != baseTables.end()) {
        any = restore(had->second) || any;
      } else {
        any = dropCauseOf(node) || any;
      }
    }
    base_.walk(kUserNode, [&](NodeId id) {
      const auto keepsIt = [&](const UserSide& side) {
        return side.user == nullptr || side.alignment.toSide[id] != kNone;
      };
      if (!out_.tree.isAttached(id) && std::ranges::all_of(merge_.sides, keepsIt))
        any = restore(id) || any;
    });
    return any;
  }

  const UserMerge& merge_;
  const Tree& base_;
  std::vector<bool>& dropped_;
  const ParamDefines& defines_;
  Store& store_;
  CombinedUser out_;
  GuidMap newGuids_;
  HashSet<std::string_view> done_;
  HashMap<NodeId, size_t> causes_;
};

}  // namespace

CombinedUser combineUser(const UserMerge& merge, const Tree& base, std::vector<bool>& dropped,
                         const ParamDefines& defines, Store& store) {
  return Combiner(merge, base, dropped, defines, store).combine();
}

}  // namespace lw::xlink
