#pragma once

#include <vector>

#include "base/bytes.h"

namespace lw::test {

struct SarcFile {
  std::string name;
  Bytes content;
  bool storeName = true;  // otherwise the archive holds only the name's hash
  size_t alignment = 0;   // if not the archive's
};

// Lays out an archive as Nintendo does: members in the order of their hashes.
Bytes buildSarc(std::vector<SarcFile> files, ByteOrder order = ByteOrder::Little,
                size_t alignment = 8);

}  // namespace lw::test
