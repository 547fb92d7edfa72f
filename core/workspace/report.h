#pragma once

// The facts about a database that `xlink info` gives.

#include "archive/size_table.h"
#include "workspace/loaded_database.h"

namespace lw {

struct Counts {
  size_t users = 0;
  size_t namedUsers = 0;
  size_t callTables = 0;
  size_t triggers = 0;
};

Counts countContent(const xlink::Database& database);

// "Wii U" or "Switch": the bytes cannot tell a Switch 2 file from a Switch one.
std::string_view platformTitle(ByteOrder order);
std::string_view encodingName(Encoding encoding);
bool isInArchive(const BinaryFile& file);
std::vector<std::string> describeLayers(const BinaryFile& file);

// The game whose size table would list a file of this format, if we know its formula.
std::optional<archive::SizeTable::Game> sizeTableGameOf(const xlink::Format& format);
std::string_view describe(archive::SizeTable::Game game);

// Guesses at where a file goes in a mod: "romfs/SLink2/NAME". `base` may be null.
std::string modPathOf(std::string_view name, const xlink::Format& format, const BinaryFile* base);
std::string modPathOf(std::string_view name, archive::SizeTable::Game tableGame);

// Whether a database of this size may need a larger size table entry than its base.
bool outgrows(size_t bareSize, const BinaryFile& base);

// Whether our writer, with no shortcut, gives a file's own bytes. It is how we learn about games
// whose files we have not seen.
struct Rebuild {
  size_t size = 0;
  std::optional<size_t> firstDifference;
};

// Throws Error if the file cannot be written at all.
Rebuild tryRebuild(const xlink::Baseline& baseline, xlink::Store& store);

}  // namespace lw
