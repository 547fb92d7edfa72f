#pragma once

#include "base/bytes.h"

namespace lw {

// The checksum of zlib and PNG.
uint32_t crc32(ByteView bytes);

}  // namespace lw
