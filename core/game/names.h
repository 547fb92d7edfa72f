#pragma once

// What the name of a game's file says. Each of these takes a name or a path, in any letter case.

#include <cstdint>
#include <optional>
#include <string>

#include "base/spelling.h"

namespace lw {

enum class Compression : uint8_t { None, Yaz0, Zstd };

// Zstd for ".zs". Yaz0 for ".szs", and for an s before a known extension: ".sbyml", ".ssarc".
Compression compressionOfName(std::string_view name);

// "Foo.sbyml" and "Foo.byml.zs" give "Foo.byml", and "Foo.szs" gives "Foo.sarc".
std::string uncompressedName(std::string_view name);

// The zstd dictionary of a new .zs file in Tears of the Kingdom; 0 for none.
uint32_t dictionaryFor(std::string_view name);

// The last version of the game that changed the file: 121 in "Tag.Product.121.rstbl.byml.zs".
std::optional<uint32_t> versionInName(std::string_view name);

// The name that the file has in another version. A name without one is given back as it is.
std::string withVersion(std::string_view name, uint32_t version);

// What is the same in all versions, however compressed: "RSDB/Tag.Product.rstbl.byml".
std::string canonicalName(std::string_view name);

bool isSizeTableName(std::string_view path);

}  // namespace lw
