// Finds the conflicts among the changes that several mods make to one user.

#include <algorithm>
#include <set>

#include "base/format.h"
#include "formats/xlink/edit/user_merge.h"

namespace lw::xlink {
namespace {

class ClaimStaker {
 public:
  ClaimStaker(const UserMerge& merge, Claims& claims, Store& store)
      : merge_(merge),
        claims_(claims),
        store_(store),
        base_(merge.sides.front().alignment.base),
        baseTables_(base_.tablesByGuid()) {
    for (const UserSide& side : merge.sides) {
      Taken& taken = taken_.emplace_back(Taken{{}, side.alignment.side.tablesByGuid()});
      for (const Edit& edit : side.alignment.edits) {
        if (takesAway(edit)) taken.roots.insert(edit.base);
        if (edit.field.is(kCaseField)) withNewCase_.insert(edit.base);
      }
    }
  }

  void stake() {
    for (size_t s = 0; s < merge_.sides.size(); ++s) {
      const UserSide& side = merge_.sides[s];
      if (side.renameChange) {
        claim("name", kUserNode, "", "renamed in two ways", hashText(side.user->hash),
              *side.renameChange);
        needs(s, kUserNode, Need::Itself, *side.renameChange);
      }
      for (size_t e = 0; e < side.alignment.edits.size(); ++e) {
        claimValue(side, e);
        claimNeeds(s, side.alignment.edits[e], side.firstChange + e);
      }
      claimNewKeys(side);
      claimOrders(side);
    }
    claimLastChildren();
    claimCycles();
  }

 private:
  // What a side removes or replaces, and the call tables that it is left with.
  struct Taken {
    HashSet<NodeId> roots;
    HashMap<Guid, NodeId> tables;
  };

  enum class Need : uint8_t { Itself, Body, OldBody };

  bool takesAway(const Edit& edit) const {
    if (edit.kind != Edit::Kind::Remove) return edit.replacesBody();
    return !isHolder(base_[edit.base].kind) && base_[edit.base].kind != NodeKind::LocalProperty;
  }

  void claim(std::string_view aspect, NodeId node, const std::string& tail, std::string_view reason,
             const std::string& value, size_t change) {
    claim(aspect, node, tail, reason, value, std::span(&change, 1));
  }

  void claim(std::string_view aspect, NodeId node, const std::string& tail, std::string_view reason,
             const std::string& value, std::span<const size_t> changes) {
    claims_.add(
        {format("{}/{}{}", node, aspect, tail),
         userStep(*merge_.original, store_) + pathWithin(base_, node, store_) + tail, reason},
        value, changes);
  }

  void claimExistence(NodeId node, const std::string& value, size_t change) {
    claim("exists", node, "", "changed or used by one mod, and removed or replaced by another",
          value, change);
  }

  void claimKey(NodeId parent, StringId key, const std::string& value,
                std::span<const size_t> changes) {
    claim("key", parent, "/" + pathName(store_[key]), "one new key with different contents", value,
          changes);
  }

  void claimValue(const UserSide& side, size_t index) {
    const Alignment& alignment = side.alignment;
    const Edit& edit = alignment.edits[index];
    const std::string& value = side.signatures[index];
    const size_t change = side.firstChange + index;
    constexpr std::string_view kTwoValues = "given different values";
    if (takesAway(edit)) {
      claimExistence(edit.base, value, change);
    } else if (edit.kind == Edit::Kind::Set) {
      claim("field", edit.base, ":" + fieldText(edit.field, store_), kTwoValues, value, change);
      if (edit.field.is(kKeyField) && alignment.side[edit.side].parent == kUserNode) {
        claimKey(kUserNode, alignment.side[edit.side].name(), value, std::span(&change, 1));
      }
    } else if (edit.kind == Edit::Kind::Move) {
      claim("place", edit.base, "", "moved to different places", value, change);
      if (alignment.changesParent(edit) && withNewCase_.contains(edit.base)) {
        claim("field", edit.base, format(":{}", kCaseField), kTwoValues, value, change);
      }
    }
  }

  static std::string signaturesOf(const UserSide& side, std::span<const size_t> changes) {
    std::string all;
    for (const size_t change : changes) all += side.signatures[change - side.firstChange];
    return all;
  }

  // All that a side adds under one key and one parent counts as one value.
  void claimNewKeys(const UserSide& side) {
    const Alignment& alignment = side.alignment;
    std::map<std::pair<NodeId, StringId>, std::vector<size_t>> added;
    for (size_t e = 0; e < alignment.edits.size(); ++e) {
      const Edit& edit = alignment.edits[e];
      if (edit.kind != Edit::Kind::Add) continue;
      const Node& node = alignment.side[edit.side];
      if (node.kind != NodeKind::Table) continue;
      added[{alignment.toBase[node.parent], node.name()}].push_back(side.firstChange + e);
    }
    for (const auto& [place, changes] : added) {
      claimKey(place.first, place.second, signaturesOf(side, changes), changes);
    }
  }

  // The node whose removal or replacement by a side takes `node`, or its body, away.
  NodeId takenBy(size_t s, NodeId node, Need need) const {
    const Alignment& alignment = merge_.sides[s].alignment;
    if (alignment.toSide[node] != kNone) {
      return need != Need::Itself && taken_[s].roots.contains(node) ? node : kNone;
    }
    while (node != kNone && !taken_[s].roots.contains(node)) {
      node = alignment.toSide[node] == kNone ? base_[node].parent : kNone;
    }
    // Removing something from what another mod removes is no disagreement.
    return need == Need::OldBody && node != kNone && alignment.toSide[node] == kNone ? kNone : node;
  }

  void needs(size_t s, NodeId node, Need need, size_t change, std::optional<Guid> asTarget = {}) {
    for (size_t other = 0; other < merge_.sides.size(); ++other) {
      if (other == s || (asTarget && taken_[other].tables.contains(*asTarget))) continue;
      const NodeId root = takenBy(other, node, need);
      if (root != kNone && !taken_[s].roots.contains(root)) claimExistence(root, "kept", change);
    }
  }

  void needsTargets(size_t s, NodeId sideNode, size_t change) {
    for (const Guid target : referencesOf(merge_.sides[s].alignment.side[sideNode], store_)) {
      const auto found = baseTables_.find(target);
      if (found == baseTables_.end() || merge_.sides[s].alignment.toSide[found->second] == kNone)
        continue;
      needs(s, found->second, Need::Itself, change, target);
    }
  }

  void claimNeeds(size_t s, const Edit& edit, size_t change) {
    const Alignment& alignment = merge_.sides[s].alignment;
    const Tree& side = alignment.side;
    if (edit.kind == Edit::Kind::Remove) {
      if (edit.base != kUserNode) needs(s, base_[edit.base].parent, Need::OldBody, change);
      return;
    }
    const bool reorders = edit.kind == Edit::Kind::Move && !alignment.changesParent(edit);
    if (reorders && !orderMatters(side[side[edit.side].parent])) return;
    if (edit.base != kNone) {
      const bool inBody =
          edit.kind == Edit::Kind::Set && (edit.field.spec == nullptr || edit.field.is("@Unknown"));
      needs(s, edit.base, inBody ? Need::Body : Need::Itself, change);
    }
    if (edit.kind != Edit::Kind::Set) {
      NodeId holder = side[edit.side].parent;
      while (alignment.toBase[holder] == kNone) holder = side[holder].parent;
      needs(s, alignment.toBase[holder], Need::Body, change);
    }
    if (edit.kind == Edit::Kind::Add || edit.replacesBody()) {
      side.walk(edit.side, [&](NodeId id) {
        if (id == edit.side || alignment.toBase[id] == kNone) needsTargets(s, id, change);
      });
    } else if (isTrigger(side[edit.side].kind)) {
      needsTargets(s, edit.side, change);
    }
  }

  // In a Switch the first match wins, and a Sequence plays in order, so no order can be guessed.
  void claimOrders(const UserSide& side) {
    const Alignment& alignment = side.alignment;
    std::map<NodeId, std::vector<size_t>> placed;
    for (size_t e = 0; e < alignment.edits.size(); ++e) {
      const Edit& edit = alignment.edits[e];
      if (edit.kind != Edit::Kind::Add && edit.kind != Edit::Kind::Move) continue;
      const NodeId parent = alignment.toBase[alignment.side[edit.side].parent];
      if (parent != kNone && orderMatters(base_[parent]))
        placed[parent].push_back(side.firstChange + e);
    }
    for (const auto& [parent, changes] : placed) {
      std::string value;
      for (const size_t change : changes) {
        const size_t e = change - side.firstChange;
        const NodeId successor = alignment.successorOf(alignment.edits[e].side);
        value += format("{} {}", side.signatures[e],
                        successor != kNone ? alignment.toBase[successor] : kNone);
      }
      claim("order", parent, "", "its children are added to or reordered in different ways", value,
            changes);
    }
  }

  void claimLastChildren() {
    struct Departures {
      std::set<NodeId> children;
      std::map<size_t, std::vector<size_t>> changesBySide;
    };
    std::map<NodeId, Departures> byParent;
    std::set<NodeId> refilled;
    for (size_t s = 0; s < merge_.sides.size(); ++s) {
      const Alignment& alignment = merge_.sides[s].alignment;
      for (size_t e = 0; e < alignment.edits.size(); ++e) {
        const Edit& edit = alignment.edits[e];
        if (edit.kind == Edit::Kind::Add || alignment.changesParent(edit)) {
          refilled.insert(alignment.toBase[alignment.side[edit.side].parent]);
        }
        const bool departs = edit.kind == Edit::Kind::Remove || alignment.changesParent(edit);
        if (!departs || edit.base == kUserNode ||
            base_[base_[edit.base].parent].kind != NodeKind::Table)
          continue;
        Departures& departures = byParent[base_[edit.base].parent];
        departures.children.insert(edit.base);
        departures.changesBySide[s].push_back(merge_.sides[s].firstChange + e);
      }
    }
    for (const auto& [parent, departures] : byParent) {
      if (refilled.contains(parent) || departures.children.size() < base_[parent].children.size())
        continue;
      for (const auto& [s, changes] : departures.changesBySide) {
        claim("children", parent, "", "together the mods would leave it no children",
              signaturesOf(merge_.sides[s], changes), changes);
      }
    }
  }

  void claimCycles() {
    std::map<size_t, std::vector<size_t>> movesBySide;
    size_t changeCount = 0;
    for (const UserSide& side : merge_.sides) {
      for (size_t e = 0; e < side.alignment.edits.size(); ++e) {
        if (side.alignment.changesParent(side.alignment.edits[e]))
          movesBySide[side.mod].push_back(side.firstChange + e);
      }
      changeCount = std::max(changeCount, side.firstChange + side.alignment.edits.size());
    }
    if (movesBySide.size() < 2) return;
    std::vector<bool> dropped(changeCount);
    if (!combineUser(merge_, base_, dropped, {}, store_).hadCycle) return;
    for (const auto& [mod, changes] : movesBySide) {
      claim("moves", kUserNode, "", "together the moves would put a container inside itself",
            format("{}", mod), changes);
    }
  }

  const UserMerge& merge_;
  Claims& claims_;
  Store& store_;
  const Tree& base_;
  HashMap<Guid, NodeId> baseTables_;
  std::vector<Taken> taken_;
  HashSet<NodeId> withNewCase_;
};

}  // namespace

void Claims::add(const Thing& thing, const std::string& value, std::span<const size_t> changes) {
  Entry& entry = entries_.try_emplace(thing.id, Entry{thing.path, thing.reason}).first->second;
  std::vector<size_t>& claimants = entry.changesByValue[value];
  for (const size_t change : changes) {
    if (claimants.empty() || claimants.back() != change) claimants.push_back(change);
  }
}

void Claims::addConflicts(std::span<const Change> changes, std::vector<Conflict>& found) const {
  for (const auto& [id, entry] : entries_) {
    if (entry.changesByValue.size() < 2) continue;
    Conflict conflict = {entry.path, std::string(entry.reason)};
    std::set<size_t> everyMod;
    for (const auto& [value, claimants] : entry.changesByValue) {
      std::set<size_t> mods;
      for (const size_t change : claimants) mods.insert(changes[change].mod);
      everyMod.insert(mods.begin(), mods.end());
      conflict.sides.push_back({{mods.begin(), mods.end()}, claimants});
    }
    // A mod may give one key to two things. That is no conflict if every mod does the same.
    const auto isShared = [&](const Conflict::Side& side) {
      return side.mods.size() == everyMod.size();
    };
    if (std::ranges::all_of(conflict.sides, isShared)) continue;
    std::ranges::stable_sort(conflict.sides, {}, &Conflict::Side::mods);
    found.push_back(std::move(conflict));
  }
}

void stakeClaims(const UserMerge& merge, Claims& claims, Store& store) {
  if (merge.sides.size() > 1) ClaimStaker(merge, claims, store).stake();
}

}  // namespace lw::xlink
