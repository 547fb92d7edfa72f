#include <miniz.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "base/diagnostic.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"
#include "formats/zip/zip.h"
#include "formats/zip/zip_names.h"

namespace lw::archive {
namespace {

// zstd, Yaz0, PNG, JPEG and zip.
constexpr auto kCompressedStarts =
    std::to_array<ByteView>({"\x28\xB5\x2F\xFD", "Yaz0", "\x89PNG", "\xFF\xD8\xFF", "PK\3\4"});

bool isCompressed(ByteView bytes) {
  return std::ranges::any_of(kCompressedStarts,
                             [&](ByteView start) { return bytes.starts_with(start); });
}

// A zip holds local times, so noon on 1 January 2000 is written alike in every time zone.
std::time_t fixedTime() {
  std::tm time{};
  time.tm_year = 100;
  time.tm_mday = 1;
  time.tm_hour = 12;
  time.tm_isdst = -1;
  return std::mktime(&time);
}

size_t readContent(void* opaque, mz_uint64 offset, void* buffer, size_t size) {
  return static_cast<ByteView*>(opaque)->copy(static_cast<char*>(buffer), size,
                                              static_cast<size_t>(offset));
}

}  // namespace

// An entry is held until it is complete, so that miniz can go back and put its size before it.
// Readers that stream a zip need that.
struct ZipWriter::State {
  static size_t hold(void* opaque, mz_uint64 offset, const void* buffer, size_t size) {
    State& state = *static_cast<State*>(opaque);
    try {
      state.held.replace(static_cast<size_t>(offset - state.written), size,
                         static_cast<const char*>(buffer), size);
      return size;
    } catch (const std::exception&) {
      return 0;
    }
  }

  void flush(mz_bool succeeded) {
    if (succeeded == MZ_FALSE) {
      throw Error(format("the zip could not be made: {}",
                         mz_zip_get_error_string(mz_zip_get_last_error(&archive))));
    }
    if (!held.empty()) write(held);
    written += held.size();
    held.clear();
  }

  std::function<void(ByteView)> write;
  mz_zip_archive archive{};
  std::time_t time = fixedTime();
  Bytes held;
  uint64_t written = 0;
  HashMap<std::string, bool> isFile;  // of every path so far, and of their folders
};

ZipWriter::ZipWriter(std::function<void(ByteView)> write) : state_(std::make_unique<State>()) {
  state_->write = std::move(write);
  state_->archive.m_pWrite = State::hold;
  state_->archive.m_pIO_opaque = state_.get();
  state_->flush(mz_zip_writer_init(&state_->archive, 0));
}

ZipWriter::~ZipWriter() { mz_zip_writer_end(&state_->archive); }

void ZipWriter::add(std::string_view path, ByteView bytes) {
  const std::string name(path);
  if (findInvalidUtf8(path) || zip::pathOfName(path) != path) {
    throw Error(format("{} cannot be a path in a zip", quoted(path)));
  }
  for (size_t end = path.size(); end != std::string_view::npos; end = path.rfind('/', end - 1)) {
    const bool isFile = end == path.size();
    const auto [found, isNew] = state_->isFile.try_emplace(name.substr(0, end), isFile);
    if (isNew) continue;
    if (!isFile && !found->second) break;
    throw Error(format("the zip would hold {} twice", quoted(found->first)));
  }
  const mz_uint level = isCompressed(bytes) ? MZ_NO_COMPRESSION : MZ_DEFAULT_LEVEL;
  state_->flush(mz_zip_writer_add_read_buf_callback(
      &state_->archive, name.c_str(), readContent, &bytes, bytes.size(), &state_->time, nullptr, 0,
      level | MZ_ZIP_FLAG_WRITE_HEADER_SET_SIZE, nullptr, 0, nullptr, 0));
}

void ZipWriter::finish() { state_->flush(mz_zip_writer_finalize_archive(&state_->archive)); }

}  // namespace lw::archive
