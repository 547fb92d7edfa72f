#pragma once

#include "base/bytes.h"

// Yaz0, the compression of Breath of the Wild and older games.
namespace lw::archive::yaz0 {

inline constexpr ByteView kMagic = "Yaz0";

struct Header {
  size_t size;         // when decompressed; within the limit, and possible for a file this long
  uint32_t alignment;  // that the game gives its buffer; it has no effect on the data
};

Header readHeader(ByteView file);

// Stops early once it has `wanted` bytes, and may then give a few more.
Bytes decompress(ByteView file, size_t wanted = ByteView::npos);

Bytes compress(ByteView content, uint32_t alignment);

}  // namespace lw::archive::yaz0
