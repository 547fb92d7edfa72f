#pragma once

// Says which node of an edited user is which node of its original, and what was done to each.

#include "formats/xlink/edit/fields.h"

namespace lw::xlink {

// One thing that can be kept or undone by itself.
struct Edit {
  enum class Kind : uint8_t { Set, Add, Remove, Move };

  Kind kind = Kind::Set;
  NodeId base = kNone;  // all but Add
  NodeId side = kNone;  // all but Remove
  NodeField field;      // Set

  bool replacesBody() const { return kind == Kind::Set && field.is(kBodyField); }
};

class Alignment {
 public:
  // Call tables match by GUID, then by a unique key under one parent; triggers by GUID, then by
  // what they play and when; all else by name.
  Alignment(Tree original, Tree edited, Store& store);

  // For a user that is gone.
  explicit Alignment(Tree original);

  // Call tables that match have their base GUIDs in `side`; `newGuids` gives those they really
  // have.
  Tree base;
  Tree side;
  GuidMap newGuids;
  std::vector<NodeId> toBase;
  std::vector<NodeId> toSide;

  // In text order, with the removals last.
  std::vector<Edit> edits;

  // A container of another kind or subject is one new value. Nothing inside it is matched.
  bool isReplaced(NodeId sideNode) const { return replaced_[sideNode]; }

  // Whether a node has its base parent, and its place among the siblings that do too.
  bool isInPlace(NodeId sideNode) const { return inPlace_[sideNode]; }
  bool changesParent(const Edit& edit) const {
    return edit.kind == Edit::Kind::Move &&
           toBase[side[edit.side].parent] != base[edit.base].parent;
  }

  // The next sibling that is in place, in `side`, or kNone.
  NodeId successorOf(NodeId sideNode) const { return successors_[sideNode]; }

  FieldValue newValue(const Edit& set, const Store& store) const;

 private:
  void match(NodeId baseNode, NodeId sideNode);
  template <typename Key>
  void matchChildren(NodeId sideParent, bool onlyIfUnique, Key keyOf);
  void matchTables(Store& store);
  void markReplaced();
  void matchTriggers();
  void markInPlace(NodeId sideParent);
  void listFieldEdits(NodeId sideNode, const Store& store);
  void listEdits(const Store& store);

  std::vector<bool> replaced_;
  std::vector<bool> inPlace_;
  std::vector<NodeId> successors_;
};

}  // namespace lw::xlink
