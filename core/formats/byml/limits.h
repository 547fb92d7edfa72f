#pragma once

#include <cstddef>
#include <cstdint>

// Far above any real file. The reader and the parser hold every document to them, so other code
// may recurse through one, and visit a shared node once for each use.
namespace lw::byml {

// Containers within containers.
inline constexpr size_t kMaxDepth = 128;

// The size of a document with every shared node and alias written out: the bytes of its keys,
// strings and blobs, and kNodeWeight for each node.
inline constexpr uint64_t kMaxWeight = uint64_t{512} << 20U;
inline constexpr uint64_t kNodeWeight = 32;

// A container's count, and a key's index, have 24 bits.
inline constexpr size_t kMaxCount = 0xFFFFFF;

// Of aligned binary data. Real files ask for 4096.
inline constexpr uint32_t kMaxAlignment = 0x10000;
inline constexpr const char* kAlignmentTooLarge = "an alignment can be at most 65536";

// Of a binary or a text that is written.
inline constexpr size_t kMaxOutputSize = size_t{1} << 30U;

}  // namespace lw::byml
