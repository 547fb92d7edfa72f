#pragma once

// Decides what a file will store out of line, and in which order.

#include "formats/byml/binary/baseline.h"

namespace lw::byml {

// The strings of one table, in the file's encoding and order.
struct StringTable {
  std::vector<Bytes> items;
  std::vector<uint32_t> indexOf;  // by StringId
};

struct Plan {
  // A container, a 64-bit value or a blob.
  struct Item {
    NodeId node = 0;
    uint32_t offsetInBase = 0;
    uint32_t firstSlot = 0;  // of a container
  };

  struct Slot {
    NodeId node = 0;
    uint32_t item = 0;  // if the node is stored out of line
  };

  // Takes the items of some types out of `order`. They come in the base's order, and new ones last.
  std::vector<uint32_t> extract(bool (*wanted)(Type), const Document& document);

  StringTable keys;
  StringTable strings;
  std::vector<Item> items;      // the root is the first
  std::vector<Slot> slots;      // each container's, in the order of its entries
  std::vector<uint32_t> order;  // of the items in the file
};

// Throws Error for a string that the format cannot hold.
Plan planFile(const Document& document, Encoding encoding, const Baseline* base,
              bool shareByDefault);

}  // namespace lw::byml
