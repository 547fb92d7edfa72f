#include "vfs/dictionaries.h"

#include <mutex>

#include "base/format.h"
#include "formats/compression/zstd_frame.h"
#include "formats/sarc/sarc.h"

namespace lw::archive {
namespace {

// The game's own is 400 kB. The bound keeps the question about any other file cheap.
constexpr size_t kLargestPack = size_t{16} << 20U;

[[noreturn]] void failNotDictionaries() {
  throw Error(0, format("this is not a zstd dictionary; give the game's {} or a .zsdic file",
                        kDictionaryPath));
}

Bytes decompressPack(ByteView file) {
  const zstd::Header header = zstd::readHeader(file);
  if (header.dictionaryId != 0 || header.size > kLargestPack ||
      !zstd::decompress(file, {}, Sarc::kMagic.size()).starts_with(Sarc::kMagic)) {
    failNotDictionaries();
  }
  return zstd::decompress(file, {});
}

std::map<uint32_t, Bytes> readDictionaries(ByteView file) {
  if (file.starts_with(zstd::kDictionaryMagic))
    return {{zstd::readDictionaryId(file), Bytes(file)}};
  if (file.starts_with(zstd::kMagic)) return readDictionaries(decompressPack(file));
  if (!file.starts_with(Sarc::kMagic)) failNotDictionaries();

  const Sarc pack(file);
  std::map<uint32_t, Bytes> byId;
  size_t total = 0;
  for (const Sarc::Member& member : pack.members()) {
    total += member.content.size();
    if (!member.content.starts_with(zstd::kDictionaryMagic) || total > kLargestPack) {
      failNotDictionaries();
    }
    byId[zstd::readDictionaryId(member.content)] = member.content;
  }
  if (byId.empty()) failNotDictionaries();
  return byId;
}

}  // namespace

MissingDictionary::MissingDictionary(uint32_t id)
    : std::runtime_error(
          format("zstd dictionary {} is needed; it is in the game's {}", id, kDictionaryPath)),
      id_(id) {}

void Dictionaries::add(ByteView file) {
  for (auto& [id, dictionary] : readDictionaries(file)) byId_[id] = std::move(dictionary);
}

void Dictionaries::addMissing(ByteView file) { byId_.merge(readDictionaries(file)); }

ByteView Dictionaries::get(uint32_t id) const {
  if (id == 0) return {};
  static std::mutex searching;
  const std::scoped_lock lock(searching);
  if (!has(id) && onMissing) onMissing(id);
  const auto found = byId_.find(id);
  if (found == byId_.end()) throw MissingDictionary(id);
  return found->second;
}

bool isDictionaryFile(ByteView file) {
  // A damaged dictionary is still one, and Dictionaries::add can say what is wrong with it.
  if (file.starts_with(zstd::kDictionaryMagic)) return true;
  try {
    return !readDictionaries(file).empty();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace lw::archive
