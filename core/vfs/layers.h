#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/bytes.h"
#include "vfs/dictionaries.h"

namespace lw::archive {

enum class LayerKind : uint8_t { Zstd, Yaz0, Sarc };

// One wrapping around a file, with all that is needed to put it back.
struct Layer {
  LayerKind kind = LayerKind::Zstd;
  uint32_t dictionaryId = 0;  // zstd; 0 for none
  uint32_t alignment = 0;     // Yaz0
  std::string member;         // SARC
  Bytes original;             // this layer as it was opened; empty for a new zstd or Yaz0 layer
};

struct Peeled {
  std::vector<Layer> layers;  // outermost first
  Bytes content;
};

// Names one member for each archive on the way in, outermost first.
using MemberPath = std::vector<std::string>;

// From and to "a//b".
MemberPath splitMember(std::string_view member);
std::string joinMember(const MemberPath& path);

// Removes compression and enters the archives that `path` names. Stops at an archive that it
// does not name. Throws MissingDictionary, or Error.
Peeled peel(Bytes file, const MemberPath& path, const Dictionaries& dictionaries);

bool isArchive(ByteView content);

// Whether `bytes` are compressed, or an archive.
bool isLayer(ByteView bytes);

// At least the first `wanted` bytes of what is under the compression, without unpacking the rest.
Bytes peek(ByteView file, size_t wanted, const Dictionaries& dictionaries);

// The members of an archive, at any depth, whose uncompressed content starts with `magic`.
std::vector<MemberPath> findMembers(ByteView archive, ByteView magic,
                                    const Dictionaries& dictionaries);

// The same for a test of their first 16 bytes.
using MemberTest = std::function<bool(ByteView start)>;
std::vector<MemberPath> findMembers(ByteView archive, const MemberTest& test,
                                    const Dictionaries& dictionaries);

// Wraps `content` in `layers`. A layer whose content has not changed keeps its original bytes.
Bytes restore(std::span<const Layer> layers, Bytes content, const Dictionaries& dictionaries);

// Frames have no checksum, so a wrong dictionary with the right id can give garbage without an
// error. If the content turns out damaged, add this to the message: "; ..." or nothing.
std::string wrongDictionaryHint(std::span<const Layer> layers);

// For people: "Yaz0", "zstd (dictionary 1)", "SARC member a/b".
std::string describe(const Layer& layer);

}  // namespace lw::archive
