// What all steps share, and the four that rearrange: Copy, Rename, Move and Remove.

#include "formats/xlink/edit/step_runner.h"

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/edit/digest.h"
#include "formats/xlink/edit/placing.h"
#include "formats/xlink/text/user_parser.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

void StepRunner::runStep() {
  enum : uint8_t { Edit, EditAll, Add, Copy, Rename, Move, Remove };
  static constexpr auto kSteps =
      words::list("Edit", "EditAll", "Add", "Copy", "Rename", "Move", "Remove", "ParamDefines");
  step_ = in_.token().span;
  try {
    switch (in_.choice(kSteps, "a step of a patch")) {
      case Edit: runEdit(false); break;
      case EditAll: runEdit(true); break;
      case Add: runAdd(); break;
      case Copy: runCopy(); break;
      case Rename: runRename(); break;
      case Move: runMove(); break;
      case Remove: runRemove(); break;
      default: {
        ParamDefines defines;
        parseDefineLists(in_, defines);
        if (passesDigest("@ParamDefines", defines == draft_.defines(),
                         digestOfDefines(draft_.defines(), draft_.store()))) {
          replaceDefines(std::move(defines));
        }
        break;
      }
    }
  } catch (const Error& error) {
    in_.fail(error.offset() ? Span{static_cast<uint32_t>(*error.offset()), 1} : step_,
             error.what());
  }
}

Path StepRunner::parsePath() {
  if (in_.token().startsLine || in_.at(TokenKind::OpenBrace)) {
    in_.fail(in_.previous().span, "expected a path after this, on the same line");
  }
  Path path = xlink::parsePath(in_.rest(), PathEnd::AtSpace, in_.token().span.offset);
  in_.advanceBy(path.length);
  if (path.field) {
    throw Error(path.field->offset,
                "a step's path ends before the colon; fields go in an Edit's block");
  }
  return path;
}

bool StepRunner::acceptKeyword(std::string_view word) {
  return !in_.token().startsLine && in_.acceptWord(word);
}

// Reads the step's "was", if it has one, and says whether to carry the step out.
bool StepRunner::passesDigest(std::string_view path, bool alreadyDone, uint32_t digest) {
  if (!acceptKeyword("was")) return true;
  if (in_.integer<uint32_t>("a checksum") == digest || alreadyDone) return true;
  return fields_.settleConflict(
      in_.previous().span,
      format("this step replaces something that has been changed since the patch was made: {}",
             printable(path)));
}

User StepRunner::parseNewUser() {
  const Span heading = in_.token().span;
  User user;
  parseUserHeading(in_, user);
  if (draft_.findUser(user.hash)) {
    in_.fail(heading, format("conflict: there is already a user {}",
                             quoted(displayName(user, draft_.store()))));
  }
  return user;
}

// Slots, actions and watched properties that the path names are made if they are missing.
Selected StepRunner::selectOrCreate(Path path) {
  const bool namesHolders =
      path.steps.size() > 2 && !path.isWild() && path.steps[1].kind == PathStep::Kind::Section;
  if (!namesHolders) return draft_.selectOne(path);
  const std::vector<PathStep> rest(path.steps.begin() + 2, path.steps.end());
  path.steps.resize(2);
  Selected at = draft_.selectOne(path);
  for (const PathStep& step : rest) {
    Tree& tree = edit(at.user);
    const NodeKind kind = childKindOf(tree[at.node].kind);
    if (isHolder(kind) && step.name && !step.guid &&
        step.scope.has_value() == (kind == NodeKind::Watch)) {
      const Plain holder = {draft_.store().intern(step.name->pieces.front()),
                            step.scope.value_or(Scope::Local)};
      if (tree.findChild(at.node, holder) == kNone) tree.add({kind, holder}, at.node);
    }
    at.node = draft_.selectChild(at, step);
  }
  return at;
}

NodeId StepRunner::parseSuccessor(Selected parent, bool required) {
  if (!acceptKeyword("before")) return kNone;
  const Path sibling = parsePath();
  if (sibling.steps.size() > 1) {
    throw Error(sibling.steps[1].offset, "'before' takes only the last step of a path");
  }
  try {
    return draft_.selectChild(parent, sibling.steps.front());
  } catch (const Error& error) {
    // Another mod may have taken the neighbour, and only in these does order decide what plays.
    if (required || orderMatters(draft_.tree(parent.user)[parent.node])) throw;
    in_.warn(in_.previous().span, format("{}; this goes last instead", error.what()));
    return kNone;
  }
}

void StepRunner::runCopy() {
  const Selected source = draft_.selectOne(parsePath());
  if (source.node == kUserNode) {
    in_.expect(TokenKind::Arrow, "'=>' and a name for the copy");
    User copy = parseNewUser();
    const User& original = draft_.identity(source.user);
    copy.origin = original.origin.value_or(original.hash);
    draft_.addUser(copy, draft_.tree(source.user), step_.offset);
    return;
  }
  const Tree& from = draft_.tree(source.user);
  if (from[source.node].kind != NodeKind::Table)
    throw Error("only a user or a call table can be copied");
  const bool elsewhere = acceptKeyword("to");
  const Selected parent =
      elsewhere ? draft_.selectOne(parsePath()) : Selected{source.user, from[source.node].parent};
  StringId key = from[source.node].table.key;
  if (!elsewhere || in_.at(TokenKind::Arrow)) {
    in_.expect(TokenKind::Arrow, "'=>' and a key for the copy");
    key = in_.name("a key");
  }
  Tree& to = edit(parent.user);
  const NodeId copy = copyTable(from, source.node, to, parent.node, key, draft_.store());
  to.walk(copy, [&](NodeId id) { to[id].place = step_.offset; });
}

void StepRunner::runRename() {
  const Selected at = draft_.selectOne(parsePath());
  in_.expect(TokenKind::Arrow, "'=>' and the new name");
  if (at.node == kUserNode) {
    draft_.renameUser(at.user, parseNewUser());
    return;
  }
  Tree& tree = edit(at.user);
  Node& node = tree[at.node];
  if (node.kind != NodeKind::Table && node.kind != NodeKind::Slot &&
      node.kind != NodeKind::Action) {
    throw Error("only a user, a call table, a slot or an action can be renamed");
  }
  (node.kind == NodeKind::Table ? node.table.key : node.plain.name) = in_.name("the new name");
  tree.relabel(at.node);
  node.place = step_.offset;
}

void StepRunner::runMove() {
  const Selected at = draft_.selectOne(parsePath());
  if (at.node < kFirstItemNode) throw Error("a user or a section cannot be moved");
  Tree& tree = edit(at.user);
  const NodeId oldParent = tree[at.node].parent;
  const bool elsewhere = acceptKeyword("to");
  const Selected parent = elsewhere ? selectOrCreate(parsePath()) : Selected{at.user, oldParent};
  if (parent.user != at.user) throw Error("Move stays within one user; use Copy, then Remove");
  if (tree.isInside(parent.node, at.node)) throw Error("a call table cannot be moved into itself");
  requireRoomUnder(tree, parent.node, tree[at.node].kind, tree.heightOf(at.node));

  NodeId before = parseSuccessor(parent, true);
  const bool last = before == kNone && acceptKeyword("last");
  if (!elsewhere && !last && before == kNone) throw Error("Move needs 'to', 'before' or 'last'");
  if (before == at.node) throw Error("nothing can be moved before itself");
  tree.detach(at.node);
  if (tree[at.node].kind == NodeKind::Table) fitCondition(tree[at.node].table, tree[parent.node]);
  if (before == kNone && !last) before = usualSuccessor(tree, parent.node, tree[at.node]);
  tree.attach(at.node, parent.node, before);
  tree[at.node].place = step_.offset;
  tree.prune(oldParent);
  if (tree[at.node].kind == NodeKind::PropertyTrigger)
    tree.declareProperties(at.node, draft_.store());
}

void StepRunner::runRemove() {
  const Selected at = draft_.selectOne(parsePath());
  const bool withTriggers = acceptKeyword("with");
  if (withTriggers && !acceptKeyword("triggers"))
    in_.fail(in_.previous().span, "expected 'with triggers'");
  if (at.node == kUserNode) {
    if (!in_.atWord("was") || passesDigest(draft_.pathOf(at), false,
                                           digestOfUser(draft_.tree(at.user), draft_.store()))) {
      draft_.removeUser(at.user);
    } else {
      keptUsers_.insert(at.user);
    }
    return;
  }
  if (at.node < kFirstItemNode) throw Error("a section cannot be removed, only what it holds");
  Tree& tree = edit(at.user);
  HashSet<Guid> guids = guidsInside(tree, at.node);
  tree[tree[at.node].parent].place = step_.offset;
  tree.remove(at.node);
  if (withTriggers) removeTriggersOf(tree, guids);
  if (!guids.empty()) removals_.push_back({at.user, std::move(guids), in_.since(step_)});
}

void StepRunner::checkRemovals() {
  HashMap<size_t, HashMap<Guid, NodeId>> strandedByUser;
  for (const Removal& removal : removals_) {
    if (draft_.isRemoved(removal.user)) continue;
    const Tree& tree = draft_.tree(removal.user);
    const auto [entry, added] = strandedByUser.try_emplace(removal.user);
    HashMap<Guid, NodeId>& stranded = entry->second;
    if (added) {
      for (const auto& [target, id] : findStranded(tree, draft_.store()))
        stranded.emplace(target, id);
    }
    for (const Guid guid : removal.guids) {
      const auto found = stranded.find(guid);
      if (found == stranded.end()) continue;
      const NodeId id = found->second;
      in_.error(removal.step, format("{} still points at what this removes; {}",
                                     quoted(draft_.pathOf({removal.user, id})),
                                     isTrigger(tree[id].kind) ? "add 'with triggers'"
                                                              : "change or remove it too"));
      break;
    }
  }
}

}  // namespace lw::xlink
