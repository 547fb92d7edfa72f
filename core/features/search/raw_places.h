#pragma once

// Where a file has no values with paths, a line of a text is "line:12", and a string among other
// bytes is "byte:0x1c".

#include "features/search/query.h"

namespace lw::search {

Hits hitsInLines(const Query& query, std::string_view text);
Hits hitsInBytes(const Query& query, ByteView bare);

bool isRawPlace(std::string_view path);

// Throws Error if the file has no such place.
std::string textAtRawPlace(Bytes bare, std::string_view path);

}  // namespace lw::search
