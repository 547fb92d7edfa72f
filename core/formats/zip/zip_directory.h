#pragma once

// The list at the end of a zip, as it stands.

#include "formats/zip/zip.h"

namespace lw::archive::zip {

struct Listed {
  std::string name;
  uint64_t header = 0;  // from the start of the file
  uint64_t size = 0;
  uint64_t packedSize = 0;
  uint32_t crc = 0;
  uint16_t method = 0;
  bool isFolder = false;
  bool isLink = false;
  bool isEncrypted = false;
};

struct Directory {
  uint64_t offset = 0;  // from the start of the file
  std::vector<Listed> entries;
};

Directory readDirectory(uint64_t size, const ZipReader::ReadAt& readAt);

// Throws Error if the file turns out shorter than it was said to be.
Bytes readExactly(const ZipReader::ReadAt& readAt, uint64_t offset, size_t size);

}  // namespace lw::archive::zip
