#pragma once

#include "base/bytes.h"

namespace lw {

inline constexpr size_t kMaxFileSize = size_t{1} << 30U;

}  // namespace lw

// Far above any real file. They keep a damaged one from using up time, memory or the stack.
namespace lw::archive {

// Compressions and archives around one file.
inline constexpr size_t kMaxLayers = 16;

// Everything that is decompressed to open one file, or to search one archive.
inline constexpr uint64_t kMaxUnpackedSize = uint64_t{1} << 30U;

inline constexpr size_t kMaxMemberNameLength = 1024;

// Throws an Error at `offset` if `size`, which is that of `what`, is above kMaxUnpackedSize.
void checkUnpackedSize(uint64_t size, size_t offset, std::string_view what);

}  // namespace lw::archive
