#include "formats/xlink/edit/guid_supply.h"

#include <set>

#include "base/format.h"
#include "base/spelling.h"

namespace lw::xlink {

void GuidSupply::startSecondPass() {
  firstPass_ = std::move(tables_);
  tables_.clear();
  given_.clear();
}

const HashMap<Guid, NodeId>& GuidSupply::existing() {
  if (!existing_) existing_ = tree_->tablesByGuid();
  return *existing_;
}

Guid GuidSupply::tableGuid(StringId key, std::optional<Guid> written, size_t depth) {
  const Tree& tree = *tree_;
  ancestors_.resize(depth);
  const Guid parent = depth > 0 ? ancestors_.back() : tree[parent_].table.guid;
  const auto isFree = [&](Guid guid) {
    if (given_.contains(guid)) return false;
    const auto found = existing().find(guid);
    if (found == existing().end()) return true;
    const Node& owner = tree[found->second];
    return owner.table.key == key && tree[owner.parent].table.guid == parent;
  };
  const Guid guid =
      written ? *written : deriveGuid(format("{:08x}/{}", parent, draft_->store()[key]), isFree);
  ancestors_.push_back(guid);
  given_.insert(guid);
  tables_.push_back({key, guid, depth == 0 && parent_ == kUserNode});
  return guid;
}

Guid GuidSupply::triggerGuid(const Trigger& trigger) {
  const Tree& tree = *tree_;
  const auto isFree = [&](Guid guid) {
    Trigger same = trigger;
    same.guid = guid;
    bool unused = !given_.contains(guid);
    tree.walk(kUserNode, [&](NodeId id) {
      if (!isTrigger(tree[id].kind) || tree[id].trigger.guid != guid) return;
      unused = unused && tree[id].trigger == same && tree.isInside(id, parent_);
    });
    return unused;
  };
  const Guid guid =
      deriveGuid(format("{}/{:08x}/{}/{}", pathWithin(tree, parent_, draft_->store()),
                        trigger.target, static_cast<int>(trigger.type), trigger.start),
                 isFree);
  given_.insert(guid);
  return guid;
}

// A top-level call table wins over children with its key, as it is the one that the game means.
Guid GuidSupply::findKey(StringId key, Span span) {
  keysWanted_ = true;
  if (!firstPass_) return 0;
  std::vector<NewTable> all = *firstPass_;
  for (const auto& [guid, id] : existing()) {
    all.push_back({(*tree_)[id].table.key, guid, (*tree_)[id].parent == kUserNode});
  }
  std::set<Guid> topLevel;
  std::set<Guid> anywhere;
  std::vector<std::string_view> keys;
  for (const NewTable& table : all) {
    keys.push_back(draft_->store()[table.key]);
    if (table.key != key) continue;
    anywhere.insert(table.guid);
    if (table.topLevel) topLevel.insert(table.guid);
  }
  const std::set<Guid>& found = topLevel.empty() ? anywhere : topLevel;
  const std::string_view name = draft_->store()[key];
  if (found.empty()) {
    in_->fail(span,
              format("this user has no call table {}{}", quoted(name), didYouMean(name, keys)));
  }
  if (found.size() > 1) {
    in_->fail(span, format("{} call tables have the key {}; add the GUID, as in {}[{}]",
                           found.size(), quoted(name), printable(name), hashText(*found.begin())));
  }
  return *found.begin();
}

}  // namespace lw::xlink
