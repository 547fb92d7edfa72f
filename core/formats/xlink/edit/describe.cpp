// Says what each edit of a mod is: for people, and for comparing it with those of other mods.

#include <utility>

#include "base/format.h"
#include "formats/xlink/edit/node_printer.h"
#include "formats/xlink/edit/user_merge.h"

namespace lw::xlink {
namespace {

std::string newValueText(const Edit& set, const Alignment& alignment, NodePrinter& printer,
                         const Store& store) {
  return set.field.is(kGuidField) ? hashText(alignment.newValue(set, store).number)
                                  : printer.field(alignment.side, set.side, set.field);
}

class EditDescriber {
 public:
  EditDescriber(const User& original, const Alignment& alignment, const Store& store)
      : original_(original),
        user_(userStep(original, store)),
        alignment_(alignment),
        store_(store),
        printer_(store, true) {}

  Change describe(const Edit& edit) {
    const Tree& base = alignment_.base;
    const Tree& side = alignment_.side;
    Change change = {.path =
                         edit.base != kNone ? pathIn(base, edit.base) : pathIn(side, edit.side)};
    switch (edit.kind) {
      case Edit::Kind::Set:
        change.path += ":" + fieldText(edit.field, store_);
        change.before = with(base).field(base, edit.base, edit.field);
        change.after = newValueText(edit, alignment_, with(side), store_);
        break;
      case Edit::Kind::Add:
        change.kind = Change::Kind::Add;
        change.after = with(side).node(side, edit.side);
        break;
      case Edit::Kind::Remove:
        change.kind = Change::Kind::Remove;
        change.before = edit.base == kUserNode ? with(base).user(original_, base)
                                               : with(base).node(base, edit.base);
        break;
      case Edit::Kind::Move:
        change.kind = Change::Kind::Move;
        change.before = placeIn(base, edit.base);
        change.after = placeIn(side, edit.side);
        break;
    }
    return change;
  }

 private:
  NodePrinter& with(const Tree& tree) {
    if (std::exchange(keysFrom_, &tree) != &tree) printer_.findKeysIn({&tree});
    return printer_;
  }

  std::string pathIn(const Tree& tree, NodeId id) const {
    return user_ + pathWithin(tree, id, store_);
  }

  std::string placeIn(const Tree& tree, NodeId id) const {
    const NodeId next = tree.nextSibling(id);
    return format("in {}, {}", pathIn(tree, tree[id].parent),
                  next == kNone ? "last" : "before " + stepTo(tree, next, store_));
  }

  const User& original_;
  std::string user_;
  const Alignment& alignment_;
  const Store& store_;
  NodePrinter printer_;
  const Tree* keysFrom_ = nullptr;
};

// References are spelt without keys here, since another mod may have renamed their targets.
std::string signatureOf(const Edit& edit, const Alignment& alignment, const Store& store) {
  NodePrinter keyless(store, true);
  const Tree& side = alignment.side;
  if (edit.kind == Edit::Kind::Remove) return format("remove {}", edit.base);
  if (edit.kind == Edit::Kind::Set) {
    return format("set {} {} {}", edit.base, fieldText(edit.field, store),
                  newValueText(edit, alignment, keyless, store));
  }
  const std::string parent = identityOf(alignment, side[edit.side].parent, store);
  if (edit.kind == Edit::Kind::Add)
    return format("add {} {}", parent, keyless.node(side, edit.side));
  const NodeId successor = alignment.successorOf(edit.side);
  const auto selection = findField(side, edit.side, {std::string(kCaseField)}, {}, store);
  return format(
      "move {} {} {} {}", edit.base, parent,
      successor != kNone ? alignment.toBase[successor] : kNone,
      selection && alignment.changesParent(edit) ? keyless.field(side, edit.side, *selection) : "");
}

}  // namespace

void signEdits(UserMerge& merge, const Store& store) {
  if (merge.sides.size() < 2) return;
  for (UserSide& side : merge.sides) {
    HashMap<std::string, size_t> counts;
    for (const Edit& edit : side.alignment.edits) {
      const std::string signature = signatureOf(edit, side.alignment, store);
      side.signatures.push_back(format("{}#{}", signature, counts[signature]++));
    }
  }
}

void describeEdits(UserMerge& merge, std::vector<Change>& changes, const Store& store) {
  const User& original = *merge.original;
  for (UserSide& side : merge.sides) {
    const uint32_t hash = side.user != nullptr ? side.user->hash : original.hash;
    if (hash != original.hash) {
      side.renameChange = changes.size();
      const std::string name = userStep(original, store);
      changes.push_back(
          {side.mod, Change::Kind::Rename, hash, name, name, userStep(*side.user, store)});
    }
    side.firstChange = changes.size();
    EditDescriber describer(original, side.alignment, store);
    for (const Edit& edit : side.alignment.edits) {
      Change& change = changes.emplace_back(describer.describe(edit));
      change.mod = side.mod;
      change.user = hash;
    }
  }
}

}  // namespace lw::xlink
