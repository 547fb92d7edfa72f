#include "formats/xlink/edit/port.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/edit/adapter.h"
#include "formats/xlink/edit/draft.h"
#include "formats/xlink/edit/placing.h"
#include "formats/xlink/global_count.h"

namespace lw::xlink {
namespace {

User identityIn(Encoding encoding, std::optional<StringId> name, uint32_t hash,
                const Store& store) {
  if (!name) return {{}, hash};
  const std::optional<uint32_t> rehashed = hashName(store[*name], encoding);
  if (!rehashed) throw Error(describeUnencodable(store[*name]));
  return {{}, *rehashed, name};
}

class Copier {
 public:
  Copier(PortEnd source, PortEnd target, const CopyRequest& request, Store& store)
      : request_(request),
        store_(store),
        from_(source.database, source.format.encoding, store),
        to_(target.database, target.format.encoding, store),
        former_(target.database),
        adapter_(source.format, target.format, target.database.defines,
                 std::pair(from_.usualOverwriteHash(), to_.usualOverwriteHash()), store) {}

  Ported copy() {
    const Path path = parsePath(request_.path, PathEnd::AtEndOfText);
    if (path.field) throw Error("a path to copy ends with a user or a call table, not a field");
    const std::vector<Selected> all = from_.select(path);
    if (request_.as && all.size() > 1)
      throw Error(format("one new name cannot serve {} things", all.size()));
    for (const Selected one : all) {
      if (one.node == kUserNode) {
        copyUser(one.user);
      } else if (from_.tree(one.user)[one.node].kind == NodeKind::Table) {
        copyCallTree(one);
      } else {
        throw Error("only a user or a call table can be copied");
      }
    }
    std::vector<std::string> losses = adapter_.losses();
    losses.insert(losses.end(), losses_.begin(), losses_.end());
    return {to_.finish(), std::move(losses), std::move(former_)};
  }

 private:
  User counterpart(size_t user, const std::optional<std::string>& name) {
    const User& source = from_.identity(user);
    return identityIn(to_.encoding(), name ? store_.intern(*name) : source.name, source.hash,
                      store_);
  }

  void copyUser(size_t user) {
    if (!request_.to.empty())
      throw Error("a user is not copied into another; give its call tables, as in User/*");
    const User identity = counterpart(user, request_.as);
    const std::optional<size_t> rival = to_.findUser(identity.hash);
    if (rival && !request_.replaces) {
      throw Error(format("the target already has a user {}; give the copy another name",
                         quoted(displayName(identity, store_))));
    }
    Tree tree = from_.tree(user);
    former_.users.push_back({tree.toUser(store_), identity.hash});
    adapter_.adapt(tree, from_.pathOf({user}));
    if (rival) {
      to_.edit(*rival) = std::move(tree);
    } else {
      to_.addUser(identity, std::move(tree));
    }
  }

  Selected destination(size_t sourceUser) {
    if (!request_.to.empty()) return to_.selectOne(parsePath(request_.to, PathEnd::AtEndOfText));
    const User identity = counterpart(sourceUser, std::nullopt);
    if (const std::optional<size_t> user = to_.findUser(identity.hash)) return {*user};
    throw Error(format("the target has no user {}; say which user to copy to",
                       quoted(displayName(identity, store_))));
  }

  void copyCallTree(Selected source) {
    const Selected parent = destination(source.user);
    const Tree& whole = from_.tree(source.user);
    Tree alone;
    const NodeId root = alone.graft(whole, source.node, kUserNode);
    adapter_.adapt(alone, from_.pathOf({source.user, whole[source.node].parent}));
    if (!alone.isAttached(root))
      throw Error("nothing of this can be copied: " + adapter_.losses().front());
    for (const auto& [target, jump] : findStranded(alone, store_)) {
      alone[jump].table.jump.reset();
      losses_.push_back(format("{}{} jumps out of what is copied, and now jumps to <null>",
                               from_.pathOf({source.user, whole[source.node].parent}),
                               pathWithin(alone, jump, store_)));
    }

    const StringId key = request_.as ? store_.intern(*request_.as) : alone[root].name();
    Tree& tree = to_.edit(parent.user);
    const auto hasKey = [&](NodeId other) { return tree[other].name() == key; };
    const std::vector<NodeId> siblings = tree[parent.node].children;
    const auto rival = std::ranges::find_if(siblings, hasKey);
    if (parent.node == kUserNode && rival != siblings.end() && !request_.replaces) {
      throw Error(format("{} already has the key {}; give the copy another",
                         quoted(to_.pathOf(parent)), quoted(store_[key])));
    }
    // The first user of a hash is the one to compare with. This only shows what the copy had.
    former_.users.push_back({alone.toUser(store_), to_.identity(parent.user).hash});
    if (request_.replaces && rival != siblings.end()) {
      replaceTable(alone, root, {parent.user, *rival});
    } else {
      copyTable(alone, root, tree, parent.node, key, store_);
    }
  }

  // The copy takes over the old one's place and GUID, so that triggers and jumps still find it.
  void replaceTable(Tree& alone, NodeId root, Selected old) {
    const std::string path = to_.pathOf(old);
    Tree& tree = to_.edit(old.user);
    const Node was = tree[old.node];
    const NodeId successor = tree.nextSibling(old.node);
    const HashSet<Guid> inside = guidsInside(tree, old.node);
    GuidMap swapped;
    swapped[was.guid()] = alone[root].guid();
    swapped[alone[root].guid()] = was.guid();
    alone.renumber(swapped, store_);
    tree.remove(old.node);
    const NodeId placed = copyTable(alone, root, tree, was.parent, was.name(), store_);
    tree.detach(placed);
    tree.attach(placed, was.parent, successor);
    HashSet<Guid> gone;
    for (const Guid guid : inside) {
      if (tree.findAll(Lookup::TableGuid, guid).empty()) gone.insert(guid);
    }
    if (const size_t count = removeTriggersOf(tree, gone))
      losses_.push_back(format("triggers of what {} no longer has are removed: {}", path, count));
  }

  const CopyRequest& request_;
  Store& store_;
  Draft from_;
  Draft to_;
  Database former_;
  Adapter adapter_;
  std::vector<std::string> losses_;
};

}  // namespace

Ported portDatabase(PortEnd source, const Format& target, const Database* defines, Store& store) {
  Database database = {source.database.module,
                       (defines != nullptr ? *defines : source.database).defines};
  std::optional<std::pair<uint16_t, uint16_t>> hashes;
  if (defines != nullptr)
    hashes = {usualOverwriteHash(source.database.users), usualOverwriteHash(defines->users)};
  Adapter adapter(source.format, target, database.defines, hashes, store);
  Database former = database;
  for (const User& user : source.database.users) {
    Tree tree(user);
    adapter.adapt(tree, userStep(user, store));
    User& ported =
        database.users.emplace_back(identityIn(target.encoding, user.name, user.hash, store));
    static_cast<UserContent&>(ported) = tree.toUser(store);
    if (target.generation == Generation::D && ported.unknown == UserContent().unknown) {
      ported.unknown = countGlobals(ported, store);
    }
    former.users.push_back({user, ported.hash});
  }
  std::vector<std::string> losses = adapter.losses();
  return {std::move(database), std::move(losses), std::move(former)};
}

Ported copyInto(PortEnd source, PortEnd target, const CopyRequest& request, Store& store) {
  if (source.database.module != target.database.module) {
    throw Error(
        "sounds and effects have no parameters in common; both files must be of one module");
  }
  return Copier(source, target, request, store).copy();
}

}  // namespace lw::xlink
