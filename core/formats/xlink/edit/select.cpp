// Follows a path through a draft.

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "formats/xlink/edit/draft.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink {
namespace {

bool fits(const Node& node, const PathStep& step, const Store& store) {
  const bool hasGuid = node.kind == NodeKind::Table || isTrigger(node.kind);
  if (step.guid && (!hasGuid || node.guid() != *step.guid)) return false;
  if (step.scope && (node.kind != NodeKind::Watch || node.plain.scope != *step.scope)) return false;
  if (!step.name) return true;
  // A trigger has no name, so only a wildcard takes it in.
  if (isTrigger(node.kind)) return step.name->isWild() && step.name->matches("");
  return step.name->matches(store[node.name()]);
}

std::vector<NodeId> childrenToTry(const Tree& tree, NodeId parent, const PathStep& step,
                                  Store& store) {
  if (step.guid) return tree.childrenToTry(parent, Label::ofGuid(*step.guid));
  if (!step.name || step.name->isWild()) return tree[parent].children;
  return tree.childrenToTry(parent, Label::ofName(store.intern(step.name->pieces.front())));
}

// The one descendant with this GUID, or none. Nothing if there are several, which have an order.
std::optional<std::vector<NodeId>> findBelow(const Tree& tree, NodeId parent, Guid guid) {
  const bool holdsTables = childKindOf(tree[parent].kind) == NodeKind::Table;
  std::vector<NodeId> found =
      tree.findAll(holdsTables ? Lookup::TableGuid : Lookup::TriggerGuid, guid);
  std::erase_if(found, [&](NodeId id) { return id == parent || !tree.isInside(id, parent); });
  return found.size() < 2 ? std::optional(std::move(found)) : std::nullopt;
}

NodeId findSection(const PathStep& step) {
  const std::string& name = step.name->pieces.front();
  const size_t index = indexOf(kSectionNames, name);
  if (index == kSectionNames.size()) {
    throw Error(step.offset, format("a user has no section {}{}", quoted(name),
                                    suggestChoice(name, kSectionNames)));
  }
  return static_cast<NodeId>(index + 1);
}

// An empty `seen` keeps no track.
bool isFirstSight(std::vector<bool>& seen, NodeId id) {
  if (seen.empty()) return true;
  const bool isFirst = !seen[id];
  seen[id] = true;
  return isFirst;
}

}  // namespace

std::vector<size_t> Draft::selectUsers(const PathStep& step) const {
  if (step.kind != PathStep::Kind::Name || !step.name || step.guid || step.scope) {
    throw Error(step.offset, "a path starts with a user, or * for all; as in Name/Key or */**");
  }
  std::vector<size_t> users;
  const std::string& name = step.name->pieces.front();
  if (step.name->isWild()) {
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (!isRemoved(i) && step.name->matches(displayName(identity(i), *store_)))
        users.push_back(i);
    }
    if (users.empty()) throw Error(step.offset, "no user's name matches this");
    return users;
  }

  const Literal hex = step.name->quoted ? Literal() : classify(name);
  const std::optional<uint32_t> hash = hex.kind == LiteralKind::Hex && hex.integer <= int64_t{kNone}
                                           ? static_cast<uint32_t>(hex.integer)
                                           : hashName(name, encoding_);
  if (const std::optional<size_t> user = hash ? findUser(*hash) : std::nullopt) return {*user};
  std::vector<std::string_view> names;
  for (const Entry& entry : entries_) {
    if (!entry.removed && entry.user.name) names.push_back((*store_)[*entry.user.name]);
  }
  throw Error(step.offset, format("there is no user {}{}", quoted(name), didYouMean(name, names)));
}

std::vector<NodeId> Draft::follow(const Tree& tree, const std::vector<NodeId>& from,
                                  const PathStep& step, bool isLast) const {
  std::vector<NodeId> found;
  // Only several parents can lead to one node twice.
  std::vector<bool> seen(from.size() > 1 ? tree.size() : 0);
  const auto take = [&](NodeId id) {
    if (isFirstSight(seen, id)) found.push_back(id);
  };
  const auto takeIfFits = [&](NodeId id) {
    if (step.kind == PathStep::Kind::AnyDepth || fits(tree[id], step, *store_)) take(id);
  };
  for (const NodeId parent : from) {
    if (step.kind == PathStep::Kind::Section) {
      if (parent == kUserNode) take(findSection(step));
      continue;
    }
    // A bare GUID is sought at any depth, but triggers have nothing below them.
    if (step.kind == PathStep::Kind::Name &&
        (step.name || isTrigger(childKindOf(tree[parent].kind)))) {
      std::ranges::for_each(childrenToTry(tree, parent, step, *store_), takeIfFits);
      continue;
    }
    if (const auto few = step.guid ? findBelow(tree, parent, *step.guid) : std::nullopt) {
      std::ranges::for_each(*few, takeIfFits);
      continue;
    }
    if (step.kind == PathStep::Kind::AnyDepth && !isLast) take(parent);
    for (const NodeId child : tree[parent].children) tree.walk(child, takeIfFits);
  }
  return found;
}

void Draft::failMissing(Selected parent, const PathStep& step) {
  const Tree& within = tree(parent.user);
  std::string wanted = step.guid ? format("[{}]", hashText(*step.guid)) : "";
  std::string hint;
  if (step.name) {
    std::vector<std::string_view> names;
    for (const NodeId child : within[parent.node].children) {
      if (!isTrigger(within[child].kind)) names.push_back((*store_)[within[child].name()]);
    }
    const std::string& name = step.name->pieces.front();
    wanted.insert(0, name);
    if (!step.guid) hint = didYouMean(name, names);
    if (hint.empty() && contains(kSectionNames, name)) hint = format("; did you mean '@{}'?", name);
    if (isTrigger(childKindOf(within[parent.node].kind)))
      hint = "; a trigger is named by its [GUID]";
  }
  throw Error(step.offset, format("{} has no {}{}", quoted(pathOf(parent)), quoted(wanted), hint));
}

void Draft::failAmbiguous(const std::vector<Selected>& candidates, uint32_t offset) {
  constexpr size_t kShown = 8;
  std::string list;
  for (size_t i = 0; i < std::min(candidates.size(), kShown); ++i) {
    list += (i > 0 ? ", " : "") + printable(pathOf(candidates[i]));
  }
  throw Error(offset, format("this path names {} things; choose one: {}{}", candidates.size(), list,
                             candidates.size() > kShown ? ", ..." : ""));
}

std::vector<Selected> Draft::select(const Path& path) {
  std::vector<Selected> selected;
  const bool wild = path.isWild();
  for (const size_t user : selectUsers(path.steps.front())) {
    std::vector<NodeId> nodes = {kUserNode};
    for (size_t i = 1; i < path.steps.size() && !nodes.empty(); ++i) {
      std::vector<NodeId> next =
          follow(tree(user), nodes, path.steps[i], i + 1 == path.steps.size());
      if (next.empty() && !wild) failMissing({user, nodes.front()}, path.steps[i]);
      nodes = std::move(next);
    }
    for (const NodeId node : nodes) selected.push_back({user, node});
  }
  if (selected.empty()) throw Error(path.steps.front().offset, "nothing matches this path");
  if (selected.size() > 1 && !wild) failAmbiguous(selected, path.steps.back().offset);
  return selected;
}

Selected Draft::selectOne(const Path& path) {
  const std::vector<Selected> selected = select(path);
  if (selected.size() > 1) failAmbiguous(selected, path.steps.front().offset);
  return selected.front();
}

NodeId Draft::selectChild(Selected parent, const PathStep& step) {
  std::vector<Selected> children;
  for (const NodeId child : childrenToTry(tree(parent.user), parent.node, step, *store_)) {
    if (fits(tree(parent.user)[child], step, *store_)) children.push_back({parent.user, child});
  }
  if (children.empty()) failMissing(parent, step);
  if (children.size() > 1) failAmbiguous(children, step.offset);
  return children.front().node;
}

}  // namespace lw::xlink
