#pragma once

// The header of a file, and the tables that it points to.

#include "base/byte_io.h"
#include "formats/byml/binary/baseline.h"

namespace lw::byml {

struct Tables {
  std::vector<StringId> keys;
  std::vector<StringId> strings;
  std::vector<ByteView> blobs;
  bool keysAreSorted = true;
  size_t rootSlot = 0;
  size_t end = 0;  // of the last table
};

// Also sets the baseline's format, and what its layout says of tables. Throws Error.
Tables readTables(ByteView bytes, Baseline& baseline);

}  // namespace lw::byml
