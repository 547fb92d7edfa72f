#pragma once

// Finds the path by which the game knows a file, with its size table as a witness.

#include "formats/size_table/size_table.h"
#include "game/layout.h"

namespace lw::sizes {

// For a `path` in `folder`, which is absolute or empty. The folder may be above the root, or the
// root, or below it. If there is no root folder, the place's edition is empty.
Place locate(const archive::SizeTable& table, std::string_view folder, std::string_view path);

bool isListed(const archive::SizeTable& table, std::string_view path, bool dlc);

// The place's path in the letter case that the table lists, if that can be guessed.
std::optional<std::string> listedSpelling(const archive::SizeTable& table, const Place& place);

// The path with its usual folders and its extension as the games spell them.
std::string usualSpelling(std::string_view path);

}  // namespace lw::sizes
