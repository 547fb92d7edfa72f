// Add: users, definitions, call tables and triggers, written in the text form.

#include "base/error.h"
#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/edit/guid_supply.h"
#include "formats/xlink/edit/placing.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/edit/step_runner.h"
#include "formats/xlink/global_count.h"
#include "formats/xlink/limits.h"

namespace lw::xlink {
namespace {

// Reads a block of items into a user of their own, under stand-ins for what will hold them.
struct Items {
  Items(TokenReader& in, const ParamDefines& defines, const Node& parent, GuidSupply& supply) {
    User user;
    Places places;
    UserParser parser(in, defines, user, places, &supply);
    if (parent.kind == NodeKind::Slot || parent.kind == NodeKind::Action) user.slots.emplace_back();
    if (parent.kind == NodeKind::Action) user.slots.front().actions.emplace_back();
    if (parent.kind == NodeKind::Watch) user.watches.push_back({parent.plain.property()});
    in.block([&] {
      switch (parent.kind) {
        case NodeKind::LocalProperties:
          user.localProperties.push_back(in.name("a property"));
          break;
        case NodeKind::Slots: parser.parseSlot(); break;
        case NodeKind::Slot: parser.parseAction(user.slots.front()); break;
        case NodeKind::Action:
          parser.parseActionTrigger(user.slots.front().actions.front().triggers);
          break;
        case NodeKind::Watches: parser.parseWatch(); break;
        case NodeKind::Watch: parser.parsePropertyTrigger(user.watches.front()); break;
        case NodeKind::AlwaysTriggers: parser.parseAlwaysTrigger(); break;
        default: parser.parseChild(parent.table.body, parent.table.subject); break;
      }
    });
    tree = Tree(user, &places);
    const NodeKind kind = parent.kind == NodeKind::Table ? NodeKind::User : parent.kind;
    while (tree[holder].kind != kind) ++holder;
  }

  Tree tree;
  NodeId holder = kUserNode;
};

// A count that the patch leaves out has been worked out if the patch was applied before.
bool sameUser(const Tree& existing, const Tree& added, const Store& store) {
  const UserContent had = existing.toUser(store);
  UserContent wanted = added.toUser(store);
  if (wanted.unknown == UserContent().unknown && had.unknown == countGlobals(had, store)) {
    wanted.unknown = had.unknown;
  }
  return had == wanted;
}

}  // namespace

void StepRunner::addUsers() {
  in_.block([&] {
    const Span heading = in_.token().span;
    User identity;
    parseUserHeading(in_, identity);
    const Tree empty;
    GuidSupply supply(in_, draft_, empty, kUserNode);
    Tree tree = supply.read([&] {
      User user;
      Places places;
      places[PartKind::User].push_back(heading.offset);
      UserParser(in_, draft_.defines(), user, places, &supply).parseBlock();
      identity.countSource = user.countSource;
      return Tree(user, &places);
    });
    tree.declareProperties(kUserNode, draft_.store());
    if (const std::optional<size_t> existing = draft_.findUser(identity.hash); !existing) {
      draft_.addUser(identity, std::move(tree), heading.offset);
    } else if (!keptUsers_.contains(*existing) &&
               !sameUser(draft_.tree(*existing), tree, draft_.store())) {
      in_.error(heading, "conflict: there is already a user of this name, with other content");
    }
  });
}

void StepRunner::addDefines(const Path& path) {
  const size_t list = defineListOf(path);
  ParamDefines defines = draft_.defines();
  in_.block([&] {
    const Span name = in_.token().span;
    const Param define = parseDefine(in_);
    if (contains(defines.list(list), define)) return;
    if (contains(defines.group(list), define.name, &Param::name)) {
      in_.fail(name, "conflict: this parameter is already defined, in another way");
    }
    if (defines.group(list).size() == kMaxUserDefines) in_.fail(name, "this list is full");
    defines.append(list, define);
  });
  replaceDefines(std::move(defines));
}

void StepRunner::addItem(Selected parent, const Tree& items, NodeId item, NodeId before) {
  Tree& tree = edit(parent.user);
  const Node& node = items[item];
  if (node.kind != NodeKind::Table && !isTrigger(node.kind)) {
    NodeId holder = tree.findChild(parent.node, node.plain);
    if (holder == kNone) holder = tree.add(node, parent.node, before);
    tree[holder].plain.prefix = tree[holder].plain.prefix || node.plain.prefix;
    for (const NodeId child : node.children) addItem({parent.user, holder}, items, child, kNone);
    return;
  }
  for (const NodeId sibling : tree.childrenToTry(parent.node, Label::ofGuid(node.guid()))) {
    if (tree[sibling].guid() != node.guid()) continue;
    if (sameSubtree(tree, sibling, items, item)) return;
    if (node.kind == NodeKind::Table && tree[sibling].name() == node.name()) {
      in_.error({node.place, 1}, format("conflict: {} is already there, with other content",
                                        quoted(draft_.pathOf({parent.user, sibling}))));
      return;
    }
  }
  requireRoomUnder(tree, parent.node, node.kind, items.heightOf(item));
  if (before == kNone) before = usualSuccessor(tree, parent.node, node);
  tree.declareProperties(tree.graft(items, item, parent.node, before), draft_.store());
}

void StepRunner::runAdd() {
  const Path path = parsePath();
  if (path.startsWithSection("Users") && path.steps.size() == 1) {
    addUsers();
    return;
  }
  if (path.startsWithSection(kDefinesSection)) {
    addDefines(path);
    return;
  }
  const Selected parent = selectOrCreate(path);
  const NodeId before = parseSuccessor(parent, false);
  const Tree& tree = draft_.tree(parent.user);
  if (tree[parent.node].kind == NodeKind::UserParams || isTrigger(tree[parent.node].kind)) {
    throw Error("parameters are set with Edit");
  }
  requireRoomUnder(tree, parent.node, childKindOf(tree[parent.node].kind), 1);

  const size_t errors = in_.errorCount();
  GuidSupply supply(in_, draft_, tree, parent.node);
  const Items items =
      supply.read([&] { return Items(in_, draft_.defines(), tree[parent.node], supply); });
  if (in_.errorCount() > errors) return;
  for (const NodeId item : items.tree[items.holder].children)
    addItem(parent, items.tree, item, before);
}

}  // namespace lw::xlink
