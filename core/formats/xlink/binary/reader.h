#pragma once

#include "formats/xlink/binary/baseline.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Reads a bare database. Throws Error, with the offset of what was being read.
Baseline readBinary(Bytes bytes, Store& store);

}  // namespace lw::xlink
