#pragma once

#include "base/bytes.h"

// A .zs file: one zstd frame. Wherever a dictionary is taken, an empty one means none.
namespace lw::archive::zstd {

inline constexpr ByteView kMagic = "\x28\xB5\x2F\xFD";
inline constexpr ByteView kDictionaryMagic = "\x37\xA4\x30\xEC";

struct Header {
  size_t size;            // when decompressed, or a bound on that if the frame does not say
  uint32_t dictionaryId;  // 0 for none
};

// The size is within the limit, and possible for a file this long.
Header readHeader(ByteView file);

// Stops early once it has `wanted` bytes, and may then give up to a block more.
Bytes decompress(ByteView file, ByteView dictionary, size_t wanted = ByteView::npos);

// Writes a frame as the games have them: with the size and the dictionary's id, and no checksum.
Bytes compress(ByteView content, ByteView dictionary);

// The end of a message, from "; " on, about data that another game's dictionary may have garbled.
std::string wrongDictionaryHint(uint32_t dictionaryId);

// Throws Error unless `dictionary` is one that a frame can name and zstd can load.
uint32_t readDictionaryId(ByteView dictionary);

}  // namespace lw::archive::zstd
