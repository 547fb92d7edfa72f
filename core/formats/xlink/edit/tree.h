#pragma once

// A user as a tree of nodes that keep their ids while it is edited.

#include <functional>

#include "base/hash_map.h"
#include "formats/xlink/edit/child_index.h"
#include "formats/xlink/parts.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Each of the first six is one node, whose id is its kind's number. The user's children are its
// top-level call tables; the five sections hang from it without being listed.
enum class NodeKind : uint8_t {
  User,
  UserParams,
  LocalProperties,
  Slots,
  Watches,
  AlwaysTriggers,
  LocalProperty,
  Slot,
  Action,
  Watch,
  Table,
  ActionTrigger,
  PropertyTrigger,
  AlwaysTrigger,
};

constexpr NodeId nodeOf(NodeKind section) { return static_cast<NodeId>(section); }
constexpr NodeId kUserNode = nodeOf(NodeKind::User);
constexpr NodeId kFirstItemNode = nodeOf(NodeKind::LocalProperty);

constexpr bool isTrigger(NodeKind kind) { return kind >= NodeKind::ActionTrigger; }

// These are known by name alone, and come and go with what they hold.
constexpr bool isHolder(NodeKind kind) { return kind >= NodeKind::Slot && kind <= NodeKind::Watch; }

// The kind of the children that a node can have. For a leaf it is User, which is never a child.
NodeKind childKindOf(NodeKind kind);

// The content of every node that is neither a call table nor a trigger.
struct Plain {
  StringId name = StringId::Empty;
  Scope scope = Scope::Local;   // Watch
  bool prefix = false;          // Action
  int16_t unknown = -1;         // User
  SetId params = SetId::Empty;  // UserParams

  Property property() const { return {scope, name}; }
  bool operator==(const Plain&) const = default;
};

struct NodeContent {
  NodeKind kind = NodeKind::User;
  Plain plain;
  CallTable table;  // with no count of descendants
  Trigger trigger;

  StringId name() const { return kind == NodeKind::Table ? table.key : plain.name; }
  Guid guid() const { return kind == NodeKind::Table ? table.guid : trigger.guid; }
  SetId& params();
  SetId params() const;
  bool operator==(const NodeContent&) const = default;
};

struct Node : NodeContent {
  NodeId parent = kNone;
  std::vector<NodeId> children;
  uint32_t place = kNone;  // where a patch last spoke of it
};

inline bool orderMatters(const NodeContent& parent) {
  return parent.table.body == Body::Switch || parent.table.body == Body::Sequence;
}

using GuidMap = HashMap<Guid, Guid>;

// What nodes can be found by, anywhere in a user.
enum class Lookup : uint8_t {
  TableGuid,
  TriggerGuid,
  Key,
  Target,       // of a trigger or a Jump
  DefaultCase,  // of the Switch with that id
};

class Tree {
 public:
  explicit Tree(const UserContent& user = {}, const Places* places = nullptr);

  // `places`, if given, gets each part's place, or `usualPlace` if it has none.
  UserContent toUser(const Store& store, Places* places = nullptr, uint32_t usualPlace = 0) const;

  // One call table with all inside it, in the model's form.
  std::vector<CallTable> flatten(NodeId table) const;

  // After changing a node's name, GUID, target or case through this, call `relabel`.
  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  size_t size() const { return nodes_.size(); }

  // `before` is a child of `parent`, or kNone for the end.
  NodeId add(const NodeContent& content, NodeId parent, NodeId before = kNone);
  void attach(NodeId id, NodeId parent, NodeId before);
  void detach(NodeId id);

  // Copies a node of another tree, with those of its descendants that `wanted` accepts.
  template <typename Wanted>
  NodeId graft(const Tree& from, NodeId source, NodeId parent, NodeId before, Wanted wanted) {
    const NodeId copy = add(from[source], parent, before);
    nodes_[copy].place = from[source].place;
    for (const NodeId child : from[source].children) {
      if (wanted(child)) graft(from, child, copy, kNone, wanted);
    }
    return copy;
  }
  NodeId graft(const Tree& from, NodeId source, NodeId parent, NodeId before = kNone) {
    return graft(from, source, parent, before, [](NodeId) { return true; });
  }

  // Gives a call table the body, and so the descendants, of one in another tree.
  void replaceBody(NodeId table, const Tree& from, NodeId source);

  // Detaches a node, and then the holders that this leaves empty.
  void remove(NodeId id);
  void prune(NodeId holder);

  // A node is inside itself.
  bool isInside(NodeId id, NodeId ancestor) const;
  bool isAttached(NodeId id) const { return isInside(id, kUserNode); }
  NodeId nextSibling(NodeId id) const;
  size_t depthOf(NodeId id) const;
  size_t heightOf(NodeId id) const;

  // Visits a node and then its descendants, in text order. The user's include its sections.
  template <typename Visit>
  void walk(NodeId id, Visit&& visit) const {
    visit(id);
    for (NodeId section = 1; id == kUserNode && section < kFirstItemNode; ++section) {
      walk(section, visit);
    }
    for (const NodeId child : nodes_[id].children) walk(child, visit);
  }

  // Of several call tables with one GUID, the first.
  HashMap<Guid, NodeId> tablesByGuid() const;
  NodeId findChild(NodeId parent, const Plain& holder) const;

  // Whether several children have this label.
  bool isShared(NodeId parent, Label label) const { return findTwo(parent, label).size() > 1; }

  // The children that may have this label: the only one, or none, or else all of them, in order.
  std::vector<NodeId> childrenToTry(NodeId parent, Label label) const;

  // The nodes in the user that have this value, in no order. The first call indexes the tree.
  std::vector<NodeId> findAll(Lookup by, uint32_t value) const;

  // Of several call tables with one GUID, the first. Otherwise kNone.
  NodeId findTable(Guid guid) const;

  void relabel(NodeId id) const;

  // Changes GUIDs of call tables, and every reference to them.
  void renumber(const GuidMap& guids, Store& store);

  // The same for one, without a look at the rest of the user.
  void changeGuid(Guid from, Guid to, Store& store);

  // Lists the local properties that a node and its descendants read, if they are not listed.
  void declareProperties(NodeId id, const Store& store);

 private:
  void addTriggers(std::span<const Trigger> triggers, NodeKind kind, NodeId parent);
  void takePlaces(const Places& places);
  void appendTables(NodeId table, std::vector<CallTable>& tables) const;
  std::vector<Trigger> triggersOf(NodeId holder) const;
  std::vector<NodeId> findTwo(NodeId parent, Label label) const;
  void renumberNode(NodeId id, const GuidMap& guids, Store& store);
  std::optional<uint32_t> valueOf(NodeId id, Lookup by) const;
  void enter(NodeId id) const;

  struct Lookups {
    NodeLists nodes;
    NodeLists gridsByCell;
    std::vector<NodeId> newGrids;  // their cells are in the store, so they are entered when needed
  };
  Lookups& lookups() const;

  std::vector<Node> nodes_;
  mutable ChildIndex index_;  // of each parent that has been asked about
  mutable std::optional<Lookups> lookups_;
};

bool sameSubtree(const Tree& a, NodeId inA, const Tree& b, NodeId inB);

// The call tables that a trigger, a Jump or a Grid points at.
std::vector<Guid> referencesOf(const NodeContent& node, const Store& store);

// Each GUID that is pointed at but that no call table has, with the node that points at it.
std::vector<std::pair<Guid, NodeId>> findStranded(const Tree& tree, const Store& store);

// The properties that a node reads, through its subject, its grid or its curves.
std::vector<Property> propertiesOf(const NodeContent& node, const Store& store);

// The first GUID from one derived from `seed` that `isFree` accepts. Patches rely on it not
// changing.
Guid deriveGuid(std::string_view seed, const std::function<bool(Guid)>& isFree);

}  // namespace lw::xlink
