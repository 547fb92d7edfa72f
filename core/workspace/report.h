#pragma once

// The facts about a database that `xlink info` gives.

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
std::vector<std::string> describeLayers(const BinaryFile& file);

// Whether our writer, with no shortcut, gives a file's own bytes. It is how we learn about games
// whose files we have not seen.
struct Rebuild {
  size_t size = 0;
  std::optional<size_t> firstDifference;
};

// Throws Error if the file cannot be written at all.
Rebuild tryRebuild(const xlink::Baseline& baseline, xlink::Store& store);

}  // namespace lw
