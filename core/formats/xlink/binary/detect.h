#pragma once

#include "formats/xlink/games.h"

namespace lw::xlink {

// Whether the bytes start like an XLink database, or like one of its predecessors.
bool looksLikeDatabase(ByteView bytes);

// Tells the module, version and byte order, but not the encoding. Throws Error.
Format detectFormat(ByteView bytes);

// Version 34 is the one that both modules use with one word size. Then the file is SLink if its
// user definitions look like SLink's: the seventh is the list of arrange groups.
constexpr uint32_t kSharedVersion = 34;
constexpr size_t kArrangeDefineIndex = 6;

}  // namespace lw::xlink
