#include "cli/disk.h"

#include <algorithm>
#include <cstdio>

#include "base/hash.h"
#include "base/problems.h"
#include "base/unpack_limits.h"
#include "cli/disk_batch.h"
#include "cli/files.h"
#include "cli/heap.h"
#include "game/layout.h"
#include "vfs/path.h"

namespace lw::cli {
namespace {

Bytes readStream(std::FILE* stream, size_t expectedSize, size_t most) {
  // A step at a time, so that what `resize` clears is still in the cache when it is filled.
  constexpr size_t kStep = size_t{1} << 18U;
  Bytes bytes;
  std::future<void> ahead;
  size_t used = 0;
  while (used < most) {
    if (std::max(used, expectedSize) > kMaxFileSize) throw Error("it is larger than 1 GiB");
    if (used < bytes.size()) break;
    if (used == 0) {
      bytes.reserve(expectedSize + 1);
      ahead = takeInAhead({bytes.data(), expectedSize});
    }
    const size_t step = used > expectedSize ? kStep : std::min(kStep, expectedSize + 1 - used);
    bytes.resize(used + std::min(step, most - used));
    used += std::fread(bytes.data() + used, 1, bytes.size() - used, stream);
  }
  if (std::ferror(stream) != 0) throw Error(files::lastError());
  bytes.resize(used);
  return bytes;
}

uint64_t fingerprintOfFile(const std::string& path) {
  const auto time = files::writeTimeOf(path);
  const uint64_t ticks = time ? static_cast<uint64_t>(time->time_since_epoch().count()) : 0;
  return hashNumber(hashBytes(path) + hashNumber(ticks) + files::sizeOf(path));
}

}  // namespace

Host::Kind Disk::kindOf(const std::string& path) {
  return path == "-" ? Kind::Stream : files::kindOf(path);
}

uint64_t Disk::sizeOf(const std::string& path) { return files::sizeOf(path); }

Bytes Disk::read(const std::string& path, uint64_t offset, size_t most) {
  if (path == "-") return readStream(stdin, 0, most);
  const files::Stream stream = files::open(path, files::Access::Read);
  if (!stream || (offset > 0 && fseeko(stream.get(), static_cast<off_t>(offset), SEEK_SET) != 0))
    throw Error(files::lastError());
  const uint64_t size = sizeOf(path);
  const auto expected = std::min<uint64_t>({size - std::min(size, offset), most, kMaxFileSize + 1});
  return readStream(stream.get(), static_cast<size_t>(expected), most);
}

std::vector<Host::Entry> Disk::list(const std::string& folder) { return files::list(folder); }

std::string Disk::resolve(const std::string& path) {
  return files::resolve(path.empty() ? "." : path);
}

bool Disk::isSpeltAs(const std::string& folder, std::string_view below) {
  return files::isSpeltAs(folder, below);
}

std::unique_ptr<Batch> Disk::beginBatch() { return makeDiskBatch(*this); }

uint64_t fingerprintOf(const std::string& folder, const std::string& apart) {
  std::vector<Host::Entry> entries;
  Problems goneMeanwhile;
  collect(goneMeanwhile, folder, [&] { entries = files::list(folder); });
  uint64_t sum = 0;
  for (const auto& [name, isFolder] : entries) {
    const std::string path = inFolder(folder, name);
    if (path == apart || isLitter(name)) continue;
    sum += isFolder ? fingerprintOf(path, apart) : fingerprintOfFile(path);
  }
  return sum;
}

}  // namespace lw::cli
