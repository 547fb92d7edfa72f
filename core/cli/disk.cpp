#include "cli/disk.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "base/hash.h"
#include "base/unpack_limits.h"
#include "cli/disk_batch.h"
#include "cli/native_path.h"
#include "game/layout.h"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

Bytes readStream(std::FILE* stream, size_t expectedSize, size_t most) {
  // A step at a time, so that what `resize` clears is still in the cache when it is filled.
  constexpr size_t kStep = size_t{1} << 18U;
  Bytes bytes;
  size_t used = 0;
  while (used < most) {
    if (std::max(used, expectedSize) > kMaxFileSize) throw Error("it is larger than 1 GiB");
    if (used < bytes.size()) break;
    if (used == 0) bytes.reserve(expectedSize + 1);
    const size_t step = used > expectedSize ? kStep : std::min(kStep, expectedSize + 1 - used);
    bytes.resize(used + std::min(step, most - used));
    used += std::fread(bytes.data() + used, 1, bytes.size() - used, stream);
  }
  if (std::ferror(stream) != 0) throw Error(lastError());
  bytes.resize(used);
  return bytes;
}

}  // namespace

std::string lastError() { return std::generic_category().message(errno); }

Host::Kind Disk::kindOf(const std::string& path) {
  if (path == "-") return Kind::Stream;
  std::error_code ignored;
  const fs::file_status status = fs::status(toPath(path), ignored);
  if (fs::is_regular_file(status)) return Kind::File;
  if (fs::is_directory(status)) return Kind::Folder;
  return fs::exists(status) ? Kind::Stream : Kind::Absent;
}

uint64_t Disk::sizeOf(const std::string& path) {
  std::error_code unknown;
  const uintmax_t size = fs::file_size(toPath(path), unknown);
  return unknown ? 0 : size;
}

Bytes Disk::read(const std::string& path, uint64_t offset, size_t most) {
  if (path == "-") return readStream(stdin, 0, most);
  const Stream stream = openStream(path, "rb");
  if (!stream || (offset > 0 && fseeko(stream.get(), static_cast<off_t>(offset), SEEK_SET) != 0))
    throw Error(lastError());
  const uint64_t size = sizeOf(path);
  const uint64_t expected =
      std::min<uint64_t>({size - std::min(size, offset), most, kMaxFileSize + 1});
  return readStream(stream.get(), static_cast<size_t>(expected), most);
}

std::vector<Host::Entry> Disk::list(const std::string& folder) {
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator at(toPath(folder), error), end; !error && at != end;
       at.increment(error)) {
    std::error_code broken;
    const bool isFolder = at->is_directory(broken);
    if (isFolder || at->is_regular_file(broken))
      entries.push_back({fromPath(at->path().filename()), isFolder});
  }
  if (error) throw Error(error.message());
  return entries;
}

std::string Disk::resolve(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(toPath(path.empty() ? "." : path), error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  std::string text = fromPath((error ? absolute : real).lexically_normal());
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text;
}

std::unique_ptr<Batch> Disk::beginBatch() { return makeDiskBatch(*this); }

uint64_t fingerprintOf(const std::string& folder, const std::string& apart) {
  Disk disk;
  std::error_code gone;
  if (disk.kindOf(folder) != Host::Kind::Folder) {
    const auto time = fs::last_write_time(toPath(folder), gone).time_since_epoch().count();
    return hashNumber(hashBytes(folder) + hashNumber(static_cast<uint64_t>(time)) +
                      disk.sizeOf(folder));
  }
  uint64_t sum = 0;
  for (fs::directory_iterator at(toPath(folder), gone), end; !gone && at != end;
       at.increment(gone)) {
    const std::string path = fromPath(at->path());
    if (path != apart && !isLitter(fromPath(at->path().filename())))
      sum += fingerprintOf(path, apart);
  }
  return sum;
}

}  // namespace lw::cli
