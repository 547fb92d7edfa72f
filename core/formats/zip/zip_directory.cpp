#include "formats/zip/zip_directory.h"

#include <miniz.h>

#include <algorithm>

#include "base/byte_io.h"
#include "base/error.h"
#include "base/format.h"

namespace lw::archive::zip {
namespace {

constexpr size_t kEndSize = 22;
constexpr size_t kLocatorSize = 20;
constexpr size_t kEnd64Size = 56;
constexpr size_t kLongestComment = 0xFFFF;
constexpr uint64_t kMostParts = 1000;
constexpr std::string_view kSplit =
    "this is one part of a split zip; unpack it with its other parts first";

// A whole game has about 300,000 files.
constexpr uint64_t kMostEntries = 1'000'000;
constexpr uint64_t kLargestDirectory = uint64_t{256} << 20U;

// The part of a file that is the zip. miniz knows nothing of bytes before it, and can be misled by
// a comment after it.
struct Window {
  uint64_t start = 0;
  uint64_t end = 0;
  const ZipReader::ReadAt* readAt = nullptr;
  std::exception_ptr failure;
};

// `tail` ends with the record that closes a zip, at `end` in the file. The directory comes just
// before that record, so the offset that it is said to have tells where the zip starts.
std::optional<uint64_t> startOfZip(ByteView tail, uint64_t end) {
  const auto back = [&]<typename T>(T /*type*/, size_t distance) -> uint64_t {
    return load<T>(tail.data() + tail.size() - distance, ByteOrder::Little);
  };
  constexpr size_t kAllRecords = kEnd64Size + kLocatorSize + kEndSize;
  const bool is64 = tail.size() >= kAllRecords &&
                    tail.substr(tail.size() - kAllRecords).starts_with("PK\6\6") &&
                    tail.substr(tail.size() - kEndSize - kLocatorSize).starts_with("PK\6\7");
  const uint64_t directoryEnd = end - (is64 ? kAllRecords : kEndSize);
  const uint64_t count = is64 ? back(uint64_t{}, kAllRecords - 32) : back(uint16_t{}, 12);
  const uint64_t size = is64 ? back(uint64_t{}, kAllRecords - 40) : back(uint32_t{}, 10);
  const uint64_t offset = is64 ? back(uint64_t{}, kAllRecords - 48) : back(uint32_t{}, 6);
  const uint64_t disk = back(uint16_t{}, 18);
  if (disk > 0 && disk < kMostParts && offset > directoryEnd - std::min(size, directoryEnd)) {
    throw Error(std::string(kSplit));
  }
  if (size > directoryEnd || offset > directoryEnd - size) return std::nullopt;
  if (count > kMostEntries || size > kLargestDirectory) {
    throw Error(format("this zip lists {} entries in {} bytes, and the limits are {} and {} MiB",
                       count, size, kMostEntries, kLargestDirectory >> 20U));
  }
  // Without this, 22 stray bytes would make an empty zip of anything.
  if (count == 0 && directoryEnd > 0) return std::nullopt;
  return directoryEnd - size - offset;
}

Window findWindow(uint64_t size, const ZipReader::ReadAt& readAt) {
  const auto tailSize = static_cast<size_t>(
      std::min<uint64_t>(size, kEnd64Size + kLocatorSize + kEndSize + kLongestComment));
  const uint64_t tailStart = size - tailSize;
  const Bytes tail = readExactly(readAt, tailStart, tailSize);
  for (size_t at = tail.size(); at > 0 && (at = tail.rfind("PK\5\6", at - 1)) != Bytes::npos;) {
    if (at + kEndSize > tail.size()) continue;
    const uint64_t end = tailStart + at + kEndSize;
    const std::optional<uint64_t> start = startOfZip(ByteView(tail).substr(0, at + kEndSize), end);
    // A zip that is cut short can end with the whole of another, which it holds.
    if (start && (*start == 0 || !looksLikeZip(readExactly(readAt, 0, 4)))) {
      return {*start, end, &readAt};
    }
  }
  const Bytes start = readExactly(readAt, 0, static_cast<size_t>(std::min<uint64_t>(size, 16)));
  if (looksLikeZip(start)) {
    throw Error(
        "this zip has no list of files at its end; it was cut short, or is one part of a split "
        "zip");
  }
  throw Error(describeOtherArchive(start).value_or("this is not a zip"));
}

size_t readWindow(void* opaque, mz_uint64 offset, void* buffer, size_t size) {
  Window& window = *static_cast<Window*>(opaque);
  const uint64_t length = window.end - window.start;
  if (offset > length || size > length - offset) return 0;
  try {
    return readExactly(*window.readAt, window.start + offset, size)
        .copy(static_cast<char*>(buffer), size);
  } catch (...) {
    window.failure = std::current_exception();
    return 0;
  }
}

[[noreturn]] void failToList(mz_zip_archive& archive, const Window& window) {
  if (window.failure) std::rethrow_exception(window.failure);
  const mz_zip_error error = mz_zip_get_last_error(&archive);
  if (error == MZ_ZIP_ALLOC_FAILED) throw std::bad_alloc();
  if (error == MZ_ZIP_UNSUPPORTED_MULTIDISK) {
    throw Error(std::string(kSplit));
  }
  if (error == MZ_ZIP_UNSUPPORTED_ENCRYPTION) {
    throw Error("this zip is encrypted; unpack it with its password first");
  }
  throw Error("this zip's list of files is damaged");
}

bool isLink(const mz_zip_archive_file_stat& stat) {
  constexpr uint32_t kTypeMask = 0xF000;
  constexpr uint32_t kLinkType = 0xA000;
  return ((stat.m_external_attr >> 16U) & kTypeMask) == kLinkType;
}

}  // namespace

Bytes readExactly(const ZipReader::ReadAt& readAt, uint64_t offset, size_t size) {
  if (size == 0) return {};
  Bytes bytes = readAt(offset, size);
  if (bytes.size() != size) throw Error("this zip changed while it was being read");
  return bytes;
}

Directory readDirectory(uint64_t size, const ZipReader::ReadAt& readAt) {
  Window window = findWindow(size, readAt);
  mz_zip_archive archive{};
  archive.m_pRead = readWindow;
  archive.m_pIO_opaque = &window;
  if (mz_zip_reader_init(&archive, window.end - window.start,
                         MZ_ZIP_FLAG_DO_NOT_SORT_CENTRAL_DIRECTORY) == MZ_FALSE) {
    failToList(archive, window);
  }
  const std::unique_ptr<mz_zip_archive, decltype(&mz_zip_reader_end)> closer(&archive,
                                                                             mz_zip_reader_end);
  Directory directory{window.start + archive.m_central_directory_file_ofs};
  for (mz_uint index = 0; index < archive.m_total_files; ++index) {
    mz_zip_archive_file_stat stat;
    if (mz_zip_reader_file_stat(&archive, index, &stat) == MZ_FALSE ||
        stat.m_local_header_ofs > archive.m_central_directory_file_ofs) {
      failToList(archive, window);
    }
    std::string name(mz_zip_reader_get_filename(&archive, index, nullptr, 0), '\0');
    mz_zip_reader_get_filename(&archive, index, name.data(), static_cast<mz_uint>(name.size()));
    name.pop_back();
    directory.entries.push_back({std::move(name), window.start + stat.m_local_header_ofs,
                                 stat.m_uncomp_size, stat.m_comp_size, stat.m_crc32, stat.m_method,
                                 stat.m_is_directory != MZ_FALSE, isLink(stat),
                                 stat.m_is_encrypted != MZ_FALSE});
  }
  return directory;
}

}  // namespace lw::archive::zip
