#include <miniz.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/byte_io.h"
#include "base/crc32.h"
#include "base/diagnostic.h"
#include "base/error.h"
#include "base/format.h"
#include "base/unpack_limits.h"
#include "formats/zip/zip_directory.h"
#include "formats/zip/zip_names.h"

namespace lw::archive {
namespace {

constexpr size_t kLocalHeaderSize = 30;
constexpr size_t kLocalNameLength = 26;
constexpr size_t kLocalExtraLength = 28;

// Deflate can do no better than 258 bytes for two bits.
constexpr uint64_t kBestRatio = 1032;
// Far above any game or mod. The ratio counts only for what is too large to be harmless.
constexpr uint64_t kLargestTotal = uint64_t{64} << 30U;
constexpr uint64_t kLargestTotalRatio = 100;

Error entryError(std::string_view path, std::string_view what) {
  return Error(format("the zip entry {} {}", quoted(path), what));
}

std::string methodName(uint16_t method) {
  switch (method) {
    case 9: return "Deflate64";
    case 12: return "BZip2";
    case 14: return "LZMA";
    case 93: return "Zstandard";
    case 95: return "XZ";
    case 98: return "PPMd";
    default: return format("method {}", method);
  }
}

void checkEntry(const zip::Listed& entry) {
  if (entry.isLink) throw entryError(entry.name, "is a link; zip the file itself instead");
  if (entry.isEncrypted) {
    throw entryError(entry.name, "is encrypted; unpack the zip with its password first");
  }
  if (entry.method != 0 && entry.method != MZ_DEFLATED) {
    throw entryError(entry.name,
                     format("is compressed with {}, and only Deflate can be read; unpack the zip "
                            "first, or make it again with Deflate",
                            methodName(entry.method)));
  }
  if (entry.method == 0 ? entry.size != entry.packedSize
                        : entry.size / kBestRatio > entry.packedSize) {
    throw entryError(entry.name, format("claims that {} bytes unpack to {}, which cannot be",
                                        entry.packedSize, entry.size));
  }
}

void checkTotal(std::span<const zip::Listed> entries, uint64_t zipSize) {
  const uint64_t limit = std::clamp(std::min(zipSize, kLargestTotal) * kLargestTotalRatio,
                                    kMaxUnpackedSize, kLargestTotal);
  uint64_t total = 0;
  for (const zip::Listed& entry : entries) {
    if (entry.size > limit - total) {
      throw Error(format("this zip of {} bytes would unpack to more than {} MiB, which no mod does",
                         zipSize, limit >> 20U));
    }
    total += entry.size;
  }
}

// Leaves the files, with paths for names.
void keepFiles(std::vector<zip::Listed>& entries) {
  std::vector<std::string*> names;
  names.reserve(entries.size());
  for (zip::Listed& entry : entries) names.push_back(&entry.name);
  zip::decodeNames(names);
  std::erase_if(entries, [](const zip::Listed& entry) {
    return entry.size == 0 && (entry.isFolder || entry.name.ends_with('\\'));
  });
  for (zip::Listed& entry : entries) entry.name = zip::pathOfName(entry.name);

  // In this order, what is in a folder directly follows a file with the folder's name.
  std::vector<std::pair<std::string, zip::Listed*>> sorted;
  sorted.reserve(entries.size());
  for (zip::Listed& entry : entries) sorted.emplace_back(entry.name + '/', &entry);
  std::ranges::sort(sorted);
  for (size_t i = 0; i < sorted.size(); ++i) {
    const auto& [path, entry] = sorted[i];
    entry->isFolder = i + 1 < sorted.size() && sorted[i + 1].first.starts_with(path);
    if (!entry->isFolder) continue;
    if (sorted[i + 1].first == path) throw entryError(entry->name, "is there twice");
    // Some tools list a folder as an empty file.
    if (entry->size > 0) throw entryError(entry->name, "is both a file and a folder");
  }
  std::erase_if(entries, [](const zip::Listed& entry) { return entry.isFolder; });
}

// Stops after `most` bytes. Gives nothing if the stream is damaged before that.
std::optional<Bytes> inflateAt(const ZipReader::ReadAt& readAt, uint64_t offset, uint64_t end,
                               size_t most) {
  constexpr size_t kLeastPiece = size_t{1} << 10U;
  constexpr size_t kLargestPiece = size_t{1} << 20U;
  mz_stream stream{};
  if (mz_inflateInit2(&stream, -MZ_DEFAULT_WINDOW_BITS) != MZ_OK) throw std::bad_alloc();
  const std::unique_ptr<mz_stream, decltype(&mz_inflateEnd)> closer(&stream, mz_inflateEnd);
  Bytes piece;
  Bytes bytes;
  bytes.reserve(most);
  int status = MZ_OK;
  while (status == MZ_OK && bytes.size() < most) {
    if (stream.avail_in == 0 && offset < end) {
      const uint64_t wanted = std::min(most + kLeastPiece, kLargestPiece);
      piece = zip::readExactly(readAt, offset, static_cast<size_t>(std::min(wanted, end - offset)));
      offset += piece.size();
      stream.next_in = reinterpret_cast<const unsigned char*>(piece.data());
      stream.avail_in = static_cast<unsigned>(piece.size());
    }
    const size_t filled = bytes.size();
    bytes.resize(std::min(most, filled + kLargestPiece));
    stream.next_out = reinterpret_cast<unsigned char*>(bytes.data() + filled);
    stream.avail_out = static_cast<unsigned>(bytes.size() - filled);
    status = mz_inflate(&stream, MZ_NO_FLUSH);
    bytes.resize(bytes.size() - stream.avail_out);
  }
  if (status != MZ_OK && status != MZ_STREAM_END) return std::nullopt;
  return bytes;
}

}  // namespace

ZipReader::ZipReader(uint64_t size, ReadAt readAt) : readAt_(std::move(readAt)) {
  zip::Directory directory = zip::readDirectory(size, readAt_);
  keepFiles(directory.entries);
  for (const zip::Listed& entry : directory.entries) checkEntry(entry);
  checkTotal(directory.entries, size);
  for (zip::Listed& entry : directory.entries) {
    entries_.push_back({std::move(entry.name), entry.size});
    places_.push_back({entry.header, 0, entry.packedSize, entry.crc, entry.method != 0});
  }
  separatePlaces(directory.offset);
}

void ZipReader::separatePlaces(uint64_t directory) {
  std::vector<size_t> lastFirst(places_.size());
  std::iota(lastFirst.begin(), lastFirst.end(), size_t{0});
  std::ranges::stable_sort(lastFirst, std::greater(), [&](size_t i) { return places_[i].header; });
  uint64_t end = directory;
  for (const size_t index : lastFirst) {
    Place& place = places_[index];
    const uint64_t room = end - place.header;
    if (room < kLocalHeaderSize || place.packedSize > room - kLocalHeaderSize) {
      throw entryError(entries_[index].path, "overlaps what follows it; the zip is damaged");
    }
    place.end = std::exchange(end, place.header);
  }
}

Bytes ZipReader::read(size_t index, size_t most) const {
  const Entry& entry = entries_.at(index);
  const Place& place = places_[index];
  const auto damage = [&](std::string_view what) {
    return entryError(entry.path, format("{}; the zip is damaged", what));
  };
  const bool isWhole = most >= entry.size;
  checkUnpackedSize(isWhole ? entry.size : most, 0, "the zip entry " + quoted(entry.path));
  const size_t wanted = isWhole ? static_cast<size_t>(entry.size) : most;

  const Bytes header = zip::readExactly(readAt_, place.header, kLocalHeaderSize);
  if (!header.starts_with("PK\3\4")) throw damage("is not where it is said to be");
  const uint64_t start = place.header + kLocalHeaderSize +
                         load<uint16_t>(header.data() + kLocalNameLength, ByteOrder::Little) +
                         load<uint16_t>(header.data() + kLocalExtraLength, ByteOrder::Little);
  const uint64_t end = start + place.packedSize;
  if (end > place.end) throw damage("overlaps what follows it");

  // One byte more shows a size that is too small.
  std::optional<Bytes> bytes =
      place.isDeflated && place.packedSize > 0
          ? inflateAt(readAt_, start, end, wanted + (isWhole ? 1 : 0))
          : zip::readExactly(readAt_, start, place.packedSize > 0 ? wanted : 0);
  if (!bytes) throw damage("cannot be unpacked");
  if (bytes->size() != wanted) throw damage("does not have the size that it claims");
  if (isWhole && crc32(*bytes) != place.crc) throw damage("fails its checksum");
  return std::move(*bytes);
}

}  // namespace lw::archive
