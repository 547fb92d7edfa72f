#pragma once

// What a database needs in a mod: its path, and its size table entry.

#include "formats/size_table/size_table.h"
#include "workspace/workspace.h"

namespace lw {

bool isInArchive(const BinaryFile& file);

// A warning for each other member that a mod's archive has added or changed, which a merge leaves
// out.
Problems otherChangedMembers(const BinaryFile& original, const BinaryFile& mod);

// The game whose size table would list a file of this format, if we know its formula.
std::optional<archive::SizeTable::Game> sizeTableGameOf(const xlink::Format& format);

// Guesses at where a file goes in a mod: "romfs/SLink2/NAME". `base` may be null.
std::string modPathOf(std::string_view name, const xlink::Format& format, const BinaryFile* base);
std::string modPathOf(std::string_view name, archive::SizeTable::Game tableGame);

// Whether a database of this size may need a larger size table entry than its base.
bool outgrows(size_t bareSize, const BinaryFile& base);

}  // namespace lw
