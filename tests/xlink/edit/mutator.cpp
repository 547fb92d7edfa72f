#include "xlink/edit/mutator.h"

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/check/check.h"
#include "formats/xlink/edit/conform.h"
#include "formats/xlink/edit/fields.h"
#include "formats/xlink/edit/placing.h"

namespace lw::test {

using namespace xlink;

namespace {

bool isTable(const Tree& tree, NodeId id) { return tree[id].kind == NodeKind::Table; }
bool isAny(const Tree& /*tree*/, NodeId /*id*/) { return true; }

bool canHold(const Tree& tree, NodeId id, NodeKind kind) {
  return childKindOf(tree[id].kind) == kind &&
         (!isTable(tree, id) || hasChildren(tree[id].table.body));
}

}  // namespace

bool isValid(const Database& database, const Format& format, const Store& store) {
  HashSet<uint32_t> hashes;
  return std::ranges::all_of(database.users, [&](const User& user) {
    return hashes.insert(user.hash).second && findErrors(user, format, store, nullptr).empty();
  });
}

NodeId Mutator::pick(const Tree& tree, const Wanted& wanted) {
  std::vector<NodeId> all;
  tree.walk(kUserNode, [&](NodeId id) {
    if (wanted(tree, id)) all.push_back(id);
  });
  return all.empty() ? kNone : all[random_.below(all.size())];
}

Tree Mutator::donorTree() { return Tree(donor_->users[random_.below(donor_->users.size())]); }

StringId Mutator::newName() {
  return store_->intern(lw::format("New {}/", random_.below(1000000)));
}

void Mutator::editTree(User& user, const std::function<void(Tree&)>& edit) {
  Tree tree(user);
  edit(tree);
  User edited = user;
  static_cast<UserContent&>(edited) = tree.toUser(*store_);
  if (findErrors(edited, format_, *store_, nullptr).empty()) user = std::move(edited);
}

void Mutator::setValue(Tree& tree, const Wanted& wanted) {
  const NodeId id = pick(tree, wanted);
  if (id == kNone) return;
  const Tree donor = donorTree();
  const NodeId from = pick(donor, [&](const Tree& other, NodeId one) {
    return other[one].kind == tree[id].kind && other[one].table.body == tree[id].table.body;
  });
  if (from == kNone) return;
  std::vector<NodeField> fields = fixedFieldsOf(tree, id);
  std::erase_if(fields, [](NodeField field) {
    return field.is(kBodyField) || field.is(kGuidField) || field.is(kKeyField) ||
           field.is(kCaseField) || field.is(kTargetField);
  });
  for (const Param& define : definesFor(tree[id], donor_->defines))
    fields.push_back({nullptr, define.name});
  if (fields.empty()) return;
  const NodeField field = fields[random_.below(fields.size())];
  setField(tree[id], field, getField(donor[from], field, *store_), donor_->defines, *store_);
  tree.relabel(id);
  if (tree[id].trigger.type != TriggerType::FrameWindow) tree[id].trigger.start = 0;
}

void Mutator::addTable(Tree& tree, const Wanted& wanted) {
  const Tree donor = donorTree();
  const NodeId source = pick(donor, isTable);
  const NodeId parent = pick(tree, [&](const Tree& in, NodeId id) {
    return canHold(in, id, NodeKind::Table) && (id == kUserNode || wanted(in, id));
  });
  if (source == kNone) return;
  const NodeId copy = copyTable(donor, source, tree, parent, newName(), *store_);
  if (tree[parent].table.body == Body::Switch) tree[copy].table.condition = {};
}

void Mutator::addTrigger(Tree& tree) {
  const NodeId target = pick(tree, isTable);
  if (target == kNone) return;
  NodeId holder = nodeOf(NodeKind::Slots);
  for (const NodeKind kind : {NodeKind::Slot, NodeKind::Action}) {
    const Plain name = {store_->intern(lw::format("Holder{}", random_.below(2)))};
    const NodeId found = tree.findChild(holder, name);
    holder = found != kNone ? found : tree.add({kind, name}, holder);
  }
  const Trigger trigger = {.guid = static_cast<Guid>(random_.below(1U << 30U)),
                           .target = tree[target].guid()};
  tree.add({.kind = NodeKind::ActionTrigger, .trigger = trigger}, holder);
}

void Mutator::move(Tree& tree) {
  const NodeId id =
      pick(tree, [](const Tree& in, NodeId one) { return in[one].kind > NodeKind::LocalProperty; });
  if (id == kNone) return;
  const NodeId from = tree[id].parent;
  const NodeId parent = random_.below(2) == 0 || isHolder(tree[id].kind)
                            ? from
                            : pick(tree, [&](const Tree& in, NodeId one) {
                                return canHold(in, one, tree[id].kind) && !in.isInside(one, id);
                              });
  tree.detach(id);
  const std::vector<NodeId>& siblings = tree[parent].children;
  const size_t position = random_.below(siblings.size() + 1);
  tree.attach(id, parent, position < siblings.size() ? siblings[position] : kNone);
  if (isTable(tree, id)) fitCondition(tree[id].table, tree[parent]);
}

void Mutator::remove(Tree& tree) {
  const NodeId id =
      pick(tree, [](const Tree& /*in*/, NodeId one) { return one >= kFirstItemNode; });
  if (id == kNone) return;
  if (random_.below(4) == 0) {
    tree.detach(id);
  } else {
    tree.remove(id);
  }
  removeTriggersOf(tree, guidsInside(tree, id));
}

void Mutator::replaceBody(Tree& tree) {
  const NodeId id = pick(tree, isTable);
  const Tree donor = donorTree();
  const NodeId source = pick(donor, isTable);
  if (id != kNone && source != kNone) tree.replaceBody(id, donor, source);
}

void Mutator::editUsers(Database& database) {
  const size_t index = random_.below(database.users.size());
  User user =
      random_.below(4) == 0 ? donor_->users[index % donor_->users.size()] : database.users[index];
  user.name = newName();
  user.hash = hashName((*store_)[*user.name], format_.encoding).value();
  const size_t action = random_.below(3);
  if (action != 0 && database.users.size() > 1)
    database.users.erase(database.users.begin() + static_cast<ptrdiff_t>(index));
  if (action != 1) database.users.push_back(std::move(user));
}

Database Mutator::mutate(Database database, size_t edits) {
  for (; edits > 0; --edits) {
    const size_t kind = random_.below(20);
    if (kind == 0) {
      editUsers(database);
      continue;
    }
    editTree(database.users[random_.below(database.users.size())], [&](Tree& tree) {
      const NodeId table = pick(tree, isTable);
      switch (kind % 10) {
        case 1: addTable(tree, isAny); break;
        case 2: addTrigger(tree); break;
        case 3: move(tree); break;
        case 4: remove(tree); break;
        case 5: replaceBody(tree); break;
        case 6:
          if (table != kNone) {
            tree[table].table.key = newName();
            tree.relabel(table);
          }
          break;
        case 7:
          if (table != kNone)
            tree.renumber({{tree[table].guid(), static_cast<Guid>(random_.below(1U << 30U))}},
                          *store_);
          break;
        default: setValue(tree, isAny); break;
      }
    });
  }
  return database;
}

Database Mutator::mutateRoots(Database database, size_t edits,
                              const std::function<bool(size_t)>& mine) {
  const Wanted isMine = [&](const Tree& tree, NodeId id) {
    if (!isTable(tree, id)) return false;
    while (tree[id].parent != kUserNode) id = tree[id].parent;
    return mine(indexOf(tree[kUserNode].children, id));
  };
  for (; edits > 0; --edits) {
    editTree(database.users[random_.below(database.users.size())], [&](Tree& tree) {
      switch (random_.below(4)) {
        case 0: addTable(tree, isMine); break;
        case 1: addTrigger(tree); break;
        default: setValue(tree, isMine); break;
      }
    });
  }
  return database;
}

}  // namespace lw::test
