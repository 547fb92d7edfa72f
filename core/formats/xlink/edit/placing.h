#pragma once

// Putting call tables and triggers under a new parent.

#include "formats/xlink/edit/tree.h"

namespace lw::xlink {

// Throws Error unless a node of this kind and height can go under `parent`.
void requireRoomUnder(const Tree& tree, NodeId parent, NodeKind kind, size_t height);

// Where a node goes if nothing says: last, but before the default of a Switch.
NodeId usualSuccessor(const Tree& tree, NodeId parent, const NodeContent& node);

// Keeps a call table's condition if its new parent has a use for it, or gives it a plain one.
void fitCondition(CallTable& table, const NodeContent& parent);

// Copies a call table with all inside it, and gives the copy. GUIDs that are taken are replaced.
NodeId copyTable(const Tree& from, NodeId source, Tree& to, NodeId parent, StringId key,
                 Store& store);

// Removes the triggers that point at any of these GUIDs, and says how many there were.
size_t removeTriggersOf(Tree& tree, const HashSet<Guid>& targets);

HashSet<Guid> guidsInside(const Tree& tree, NodeId table);

}  // namespace lw::xlink
