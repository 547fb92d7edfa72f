#pragma once

// Zip files, which is how mods travel. The caller does all the reading and writing.

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/bytes.h"

namespace lw::archive {

// A zip with other bytes before it does not look like one, but can be read.
bool looksLikeZip(ByteView start);

// What another kind of archive is, and what to do with it, as the message of an Error.
std::optional<std::string> describeOtherArchive(ByteView start);

// Holds only the list of files, so a zip of any size can be read.
class ZipReader {
 public:
  // Is never asked for bytes beyond the size.
  using ReadAt = std::function<Bytes(uint64_t offset, size_t size)>;

  static constexpr size_t kAll = std::numeric_limits<size_t>::max();

  // Throws Error if the zip is damaged, is a bomb, or has an entry that is unsafe or unreadable.
  ZipReader(uint64_t size, ReadAt readAt);

  struct Entry {
    std::string path;  // UTF-8, with forward slashes and no step that is empty, "." or ".."
    uint64_t size = 0;
  };

  // Files only, in the zip's order. No two have the same path, though letter case may be all that
  // tells them apart.
  std::span<const Entry> entries() const { return entries_; }

  // The first `most` bytes of an entry. If that is all of it, they are checked against its CRC.
  // Throws Error. Several threads may call it at once, if they may call `readAt`.
  Bytes read(size_t index, size_t most = kAll) const;

 private:
  struct Place {
    uint64_t header = 0;
    uint64_t end = 0;  // where whatever comes next starts
    uint64_t packedSize = 0;
    uint32_t crc = 0;
    bool isDeflated = false;
  };

  void separatePlaces(uint64_t directory);

  ReadAt readAt_;
  std::vector<Entry> entries_;
  std::vector<Place> places_;
};

// Writes each file as it is added. The same files in the same order give the same bytes.
class ZipWriter {
 public:
  explicit ZipWriter(std::function<void(ByteView)> write);
  ~ZipWriter();

  // Throws Error for a path that ZipReader would refuse or change.
  void add(std::string_view path, ByteView bytes);

  // Without this, what was written is not a zip.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lw::archive
