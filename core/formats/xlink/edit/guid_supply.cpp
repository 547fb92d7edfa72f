#include "formats/xlink/edit/guid_supply.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/spelling.h"

namespace lw::xlink {

void GuidSupply::startSecondPass() {
  auto& byKey = firstPass_.emplace();
  for (const NewTable& table : tables_) byKey[table.key].push_back(table);
  tables_.clear();
  given_.clear();
}

Guid GuidSupply::tableGuid(StringId key, std::optional<Guid> written, size_t depth) {
  const Tree& tree = *tree_;
  ancestors_.resize(depth);
  const Guid parent = depth > 0 ? ancestors_.back() : tree[parent_].table.guid;
  const auto isFree = [&](Guid guid) {
    if (given_.contains(guid)) return false;
    const NodeId found = tree.findTable(guid);
    if (found == kNone) return true;
    const Node& owner = tree[found];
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
    return !given_.contains(guid) &&
           std::ranges::all_of(tree.findAll(Lookup::TriggerGuid, guid), [&](NodeId id) {
             return tree[id].trigger == same && tree.isInside(id, parent_);
           });
  };
  const Guid guid =
      deriveGuid(format("{}/{:08x}/{}/{}", pathWithin(tree, parent_, draft_->store()),
                        trigger.target, static_cast<int>(trigger.type), trigger.start),
                 isFree);
  given_.insert(guid);
  return guid;
}

void GuidSupply::failUnknownKey(StringId key, Span span) {
  const Store& store = draft_->store();
  std::vector<std::string_view> keys;
  if (firstPass_) {
    for (const auto& [other, tables] : *firstPass_) keys.push_back(store[other]);
  }
  for (const auto& [guid, id] : tree_->tablesByGuid()) keys.push_back(store[(*tree_)[id].name()]);
  in_->fail(span, format("this user has no call table {}{}", quoted(store[key]),
                         didYouMean(store[key], keys)));
}

// A top-level call table wins over children with its key, as it is the one that the game means.
Guid GuidSupply::findKey(StringId key, Span span) {
  keysWanted_ = true;
  if (!firstPass_) return 0;
  const Tree& tree = *tree_;
  const auto entry = firstPass_->find(key);
  const auto added = entry != firstPass_->end() ? entry->second : std::vector<NewTable>();
  std::set<Guid> found;
  for (const NewTable& table : added) {
    if (table.topLevel) found.insert(table.guid);
  }
  for (const NodeId id : tree.childrenToTry(kUserNode, Label::ofName(key))) {
    if (tree[id].name() == key) found.insert(tree[id].guid());
  }
  if (found.empty()) {
    for (const NewTable& table : added) found.insert(table.guid);
    for (const NodeId id : tree.findAll(Lookup::Key, static_cast<uint32_t>(key))) {
      found.insert(tree[id].guid());
    }
  }
  if (found.empty()) failUnknownKey(key, span);
  const std::string_view name = draft_->store()[key];
  if (found.size() > 1) {
    in_->fail(span, format("{} call tables have the key {}; add the GUID, as in {}[{}]",
                           found.size(), quoted(name), printable(name), hashText(*found.begin())));
  }
  return *found.begin();
}

}  // namespace lw::xlink
