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

}  // namespace lw::byml
