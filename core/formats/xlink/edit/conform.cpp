#include "formats/xlink/edit/conform.h"

#include "base/format.h"
#include "base/index_of.h"

namespace lw::xlink {

const std::vector<Param>& definesFor(const NodeContent& node, const ParamDefines& defines) {
  static const std::vector<Param> kNothing;
  if (node.kind == NodeKind::UserParams) return defines.user;
  if (isTrigger(node.kind)) return defines.trigger;
  return node.kind == NodeKind::Table && node.table.body == Body::Asset ? defines.asset : kNothing;
}

SetId Conformer::conform(SetId set, const std::vector<Param>& defines) {
  const bool complete = &defines == &defines_->user;
  if (set == SetId::Empty && !complete) return set;
  std::vector<std::optional<Param>> placed(defines.size());
  for (const Param& param : (*store_)[set]) {
    const size_t index = indexOf(defines, param.name, &Param::name);
    if (index < defines.size() && defines[index].kind == typeOf(param.kind)) {
      placed[index] = param;
    } else {
      ++dropped_[(*store_)[param.name]];
    }
  }
  std::vector<Param> params;
  for (size_t i = 0; i < defines.size(); ++i) {
    if (placed[i] || complete) params.push_back(placed[i].value_or(defines[i]));
  }
  return store_->intern(params);
}

void Conformer::conform(UserContent& user) {
  user.params = conform(user.params, defines_->user);
  for (CallTable& table : user.tables) table.params = conform(table.params, defines_->asset);
  forEachTrigger(user, [&](Trigger& trigger, Part, const Property*) {
    trigger.overwrites = conform(trigger.overwrites, defines_->trigger);
  });
}

void Conformer::conform(Tree& tree) {
  tree.walk(kUserNode, [&](NodeId id) {
    tree[id].params() = conform(tree[id].params(), definesFor(tree[id], *defines_));
  });
}

std::vector<std::string> Conformer::losses() const {
  std::vector<std::string> sentences;
  sentences.reserve(dropped_.size());
  for (const auto& [name, count] : dropped_) {
    sentences.push_back(format("parameter {} has no definition of its type, and is left out {}",
                               quoted(name), counted(count, "time")));
  }
  return sentences;
}

}  // namespace lw::xlink
