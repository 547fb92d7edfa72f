#pragma once

// A step that replaces something whole says what it was by a checksum: enough to notice another
// mod's work there, without the game's data in the patch. Patches rely on these never changing.

#include "formats/xlink/edit/tree.h"

namespace lw::xlink {

uint32_t digestOfBody(const Tree& tree, NodeId table, const Store& store);
uint32_t digestOfUser(const Tree& tree, const Store& store);
uint32_t digestOfDefines(const ParamDefines& defines, const Store& store);

}  // namespace lw::xlink
