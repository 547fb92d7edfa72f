#pragma once

#include <map>

#include "base/bytes.h"

namespace lw::test {

// An invented SLink with everything in it that defeats a simple writer: dead and repeated entries,
// hidden orders, unknown bits, padding that is not zero. It is put together byte by byte, without
// the product's writer or its table of layouts.
//
// Its users are Kettle, which has the quirks; Spare, with one asset; and an empty one with no name.
struct QuirkyDatabase {
  // Otherwise it is of generation A, big-endian and in Shift-JIS.
  bool generationD = false;

  // The file as it should be once Spare's asset has the key Aside and a Volume of 0.25.
  bool spareEdited = false;

  struct Assembled {
    Bytes bytes;
    std::map<std::string, size_t> labels;  // where each record starts
  };
  Assembled assemble() const;
};

}  // namespace lw::test
