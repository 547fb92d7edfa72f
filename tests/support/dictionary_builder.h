#pragma once

#include "base/bytes.h"

namespace lw::test {

// A valid .zsdic file. Frames compressed with it may refer to `content`, of at least 8 bytes.
Bytes buildDictionary(uint32_t id, ByteView content = "an invented dictionary");

}  // namespace lw::test
