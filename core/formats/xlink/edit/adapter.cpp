#include "formats/xlink/edit/adapter.h"

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/edit/placing.h"
#include "formats/xlink/global_count.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

Adapter::Adapter(const Format& source, const Format& target, const ParamDefines& defines,
                 std::optional<std::pair<uint16_t, uint16_t>> overwriteHashes, Store& store)
    : source_(source),
      target_(target),
      overwriteHashes_(std::move(overwriteHashes)),
      store_(&store),
      conformer_(defines, store) {}

// Generation D renumbered the choices of an effect's Clip, and added a default at 0.
void Adapter::adaptClip(NodeContent& node) {
  constexpr std::array<uint32_t, 4> kToNew = {3, 1, 2, 4};
  const bool toNew = target_.generation == Generation::D;
  if (source_.module != Module::ELink || toNew == (source_.generation == Generation::D)) return;
  std::vector<Param> params;
  for (Param param : (*store_)[node.params()]) {
    if (param.kind == ValueKind::Enum && (*store_)[param.name] == "Clip") {
      const size_t old = toNew ? param.data : indexOf(kToNew, param.data);
      if (old >= kToNew.size()) {
        ++cleared_["a choice of Clip"];
        continue;
      }
      param.data = toNew ? kToNew[old] : static_cast<uint32_t>(old);
    }
    params.push_back(param);
  }
  node.params() = store_->intern(params);
}

void Adapter::adaptFields(NodeContent& node) {
  const auto clear = [&](Generation since, std::string_view what, auto& field, const auto& usual) {
    if (target_.generation >= since || field == usual) return;
    field = usual;
    ++cleared_[what];
  };
  clear(Generation::D, "a user's Unknown", node.plain.unknown, Plain().unknown);
  clear(Generation::C, "@Prefix", node.plain.prefix, false);
  clear(Generation::C, "a trigger's Unknown1", node.trigger.unknown1, 0U);
  if (node.table.condition.kind == ConditionKind::Step) {
    clear(Generation::B, "@ForceContinue", node.table.condition, Condition());
  }
  if (isTrigger(node.kind) && overwriteHashes_ &&
      node.trigger.overwriteHash == overwriteHashes_->first) {
    node.trigger.overwriteHash = overwriteHashes_->second;
  }
  if (node.kind == NodeKind::Table) adaptClip(node);
}

std::optional<std::string> Adapter::whyNoPlace(const Tree& tree, NodeId id) const {
  const CallTable& table = tree[id].table;
  if (tree[id].kind != NodeKind::Table) return std::nullopt;
  if (table.subject.scope == Scope::ActionSlot && target_.generation < Generation::C) {
    return "the target has no Switch on an action slot";
  }
  const bool tooNew = table.body == Body::Jump
                          ? target_.generation < Generation::D
                          : (table.body == Body::BlendBy || table.body == Body::Grid) &&
                                target_.generation < Generation::C;
  if (tooNew) return format("the target has no {}", words::of(words::kBodies, table.body));
  return std::nullopt;
}

void Adapter::adapt(Tree& tree, const std::string& owner) {
  // A count that can be worked out again is no loss.
  int16_t& count = tree[kUserNode].plain.unknown;
  if (target_.generation < Generation::D && count != Plain().unknown &&
      count == countGlobals(tree.toUser(*store_), *store_)) {
    count = Plain().unknown;
  }
  std::vector<std::pair<NodeId, std::string>> misfits;
  tree.walk(kUserNode, [&](NodeId id) {
    if (auto reason = whyNoPlace(tree, id)) misfits.emplace_back(id, std::move(*reason));
  });
  for (auto& [id, reason] : misfits) {
    if (!tree.isAttached(id)) continue;
    const std::string path = owner + pathWithin(tree, id, *store_);
    NodeId root = id;
    while (tree[root].parent != kUserNode && tree[tree[root].parent].children.size() == 1)
      root = tree[root].parent;
    if (root != id)
      reason += format(", and {} holds nothing else", pathName((*store_)[tree[root].name()]));

    CallTable& parent = tree[tree[root].parent].table;
    Grid grid = store_->grids[parent.grid];
    std::ranges::replace(grid.cells, std::optional(tree[root].guid()), std::optional<Guid>());
    parent.grid = store_->grids.intern(std::move(grid));
    tree.detach(root);
    const size_t triggers = removeTriggersOf(tree, guidsInside(tree, root));
    removed_.push_back(format("{} is left out{}: {}", path,
                              triggers == 0 ? "" : ", with " + counted(triggers, "trigger"),
                              reason));
  }
  tree.walk(kUserNode, [&](NodeId id) { adaptFields(tree[id]); });
  conformer_.conform(tree);
}

std::vector<std::string> Adapter::losses() const {
  std::vector<std::string> all = removed_;
  for (const auto& [what, count] : cleared_) {
    all.push_back(
        format("{} has no place in the target, and is left out {}", what, counted(count, "time")));
  }
  std::ranges::move(conformer_.losses(), std::back_inserter(all));
  return all;
}

}  // namespace lw::xlink
