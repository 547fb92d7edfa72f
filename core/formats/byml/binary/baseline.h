#pragma once

#include "base/diagnostic.h"
#include "base/encoding.h"
#include "formats/byml/model.h"

namespace lw::byml {

// What a file is, apart from its values. The defaults are those of Tears of the Kingdom.
struct Format {
  uint16_t version = 7;
  ByteOrder order = ByteOrder::Little;
  Encoding encoding = Encoding::Utf8;
  bool hasBlobTable = false;  // the 20-byte header of Mario Kart 8

  bool operator==(const Format&) const = default;
};

// How a file is arranged, where the format leaves a choice.
struct Layout {
  bool sharesContainers = false;  // some container is used twice
  size_t containers = 0;          // that are stored
  // Nintendo puts 64-bit values and blobs before the root, one for each use. Most libraries put
  // them among the containers, and share them.
  bool valuesAmongContainers = false;
  bool sharesValues = false;
  // Some libraries write a table even if it has no strings.
  bool hasEmptyKeyTable = false;
  bool hasEmptyStringTable = false;
  Bytes trailer;  // spare bytes that a tool left after the last node
};

// A file as it was read. All but the document only chooses among files that mean the same.
struct Baseline {
  Document document;
  Format format;
  Layout layout;
  // By node: where a container, a 64-bit value or a blob is, and for any other node its slot. A
  // blob in a table has its index.
  std::vector<uint32_t> offsets;
  Diagnostics flaws;  // warnings, such as for a repeated key
};

}  // namespace lw::byml
