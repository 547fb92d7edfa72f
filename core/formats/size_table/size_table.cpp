#include "formats/size_table/size_table.h"

#include <algorithm>
#include <ranges>

#include "base/byte_io.h"
#include "base/crc32.h"
#include "base/error.h"
#include "base/format.h"

namespace lw::archive {
namespace {

constexpr ByteView kRestblMagic = "RESTBL";
constexpr size_t kRestblVersionAt = 6;
constexpr size_t kRestblNameWidthAt = 10;
constexpr size_t kRestblCountsAt = 14;

constexpr ByteView kRstbMagic = "RSTB";
constexpr size_t kRstbCountsAt = 4;
constexpr size_t kRstbNameWidth = 128;

constexpr size_t kWord = 4;
constexpr size_t kHashEntrySize = 2 * kWord;
constexpr size_t kMaxNameWidth = 4096;
constexpr std::string_view kHeader = "the header of the size table";

// How long the table is, if its counts are right.
uint64_t declaredSize(const ByteReader& table, size_t countsAt, size_t nameWidth) {
  const uint64_t hashes = table.read<uint32_t>(countsAt, kHeader);
  const uint64_t names = table.read<uint32_t>(countsAt + kWord, kHeader);
  return countsAt + (2 * kWord) + (hashes * kHashEntrySize) + (names * (nameWidth + kWord));
}

[[noreturn]] void failCounts(size_t countsAt, size_t size) {
  throw Error(countsAt, format("the numbers of entries do not suit a size table of {} bytes; the "
                               "file is cut short or damaged",
                               size));
}

}  // namespace

bool isSizeTable(ByteView bare) {
  return bare.starts_with(kRestblMagic) || bare.starts_with(kRstbMagic);
}

SizeTable::SizeTable(ByteView bare) : bytes_(bare) {
  if (!isSizeTable(bare)) {
    throw Error(0, "this is not a resource size table: it starts with neither RESTBL nor RSTB");
  }
  if (bare.starts_with(kRestblMagic)) {
    readRestblHeader();
  } else {
    readRstbHeader();
  }
  checkHashOrder();
}

void SizeTable::readRestblHeader() {
  const ByteReader table(bytes_, ByteOrder::Little);
  if (const auto version = table.read<uint32_t>(kRestblVersionAt, kHeader); version != 1) {
    throw Error(kRestblVersionAt, format("RESTBL version {} is not supported, only 1", version));
  }
  countsAt_ = kRestblCountsAt;
  nameWidth_ = table.read<uint32_t>(kRestblNameWidthAt, kHeader);
  if (nameWidth_ > kMaxNameWidth) {
    throw Error(kRestblNameWidthAt,
                format("names cannot be {} bytes wide; the file is damaged", nameWidth_));
  }
  if (declaredSize(table, countsAt_, nameWidth_) > table.size()) {
    failCounts(countsAt_, table.size());
  }
}

// Nothing marks the byte order, but only one of them explains the length.
void SizeTable::readRstbHeader() {
  countsAt_ = kRstbCountsAt;
  nameWidth_ = kRstbNameWidth;
  for (const Game game : {Game::BotwSwitch, Game::BotwWiiU}) {
    game_ = game;
    if (declaredSize(ByteReader(bytes_, order()), countsAt_, nameWidth_) == bytes_.size()) return;
  }
  failCounts(countsAt_, bytes_.size());
}

void SizeTable::checkHashOrder() const {
  const size_t end = namesAt();
  for (size_t at = hashesAt() + kHashEntrySize; at < end; at += kHashEntrySize) {
    if (wordAt(at) >= wordAt(at - kHashEntrySize)) continue;
    throw Error(at, "the entries of the size table are out of order, so the game misses some");
  }
}

uint32_t SizeTable::wordAt(size_t offset) const {
  return load<uint32_t>(bytes_.data() + offset, order());
}

size_t SizeTable::hashesAt() const { return countsAt_ + (2 * kWord); }

size_t SizeTable::namesAt() const { return hashesAt() + (wordAt(countsAt_) * kHashEntrySize); }

size_t SizeTable::firstHashNotBelow(uint32_t hash) const {
  const auto offsetOf = [&](size_t index) { return hashesAt() + (index * kHashEntrySize); };
  const auto indices = std::views::iota(uint32_t{0}, wordAt(countsAt_));
  const auto found = std::ranges::lower_bound(
      indices, hash, {}, [&](uint32_t index) { return wordAt(offsetOf(index)); });
  return offsetOf(static_cast<size_t>(found - indices.begin()));
}

std::optional<size_t> SizeTable::findSizeByHash(std::string_view name) const {
  const uint32_t hash = crc32(name);
  const size_t at = firstHashNotBelow(hash);
  return at < namesAt() && wordAt(at) == hash ? std::optional(at + kWord) : std::nullopt;
}

std::optional<size_t> SizeTable::findSizeByName(std::string_view name) const {
  size_t at = namesAt();
  for (uint32_t left = wordAt(countsAt_ + kWord); left > 0; --left, at += nameWidth_ + kWord) {
    const ByteView padded = ByteView(bytes_).substr(at, nameWidth_);
    if (padded.substr(0, padded.find('\0')) == name) return at + nameWidth_;
  }
  return std::nullopt;
}

// Entries by name are for names whose CRCs collide. The two formats look at them in opposite order.
std::optional<size_t> SizeTable::findSize(std::string_view name) const {
  const std::optional<size_t> byHash = findSizeByHash(name);
  if (byHash && game_ != Game::Totk) return byHash;
  const std::optional<size_t> byName = findSizeByName(name);
  return byName ? byName : byHash;
}

std::optional<uint32_t> SizeTable::find(std::string_view name) const {
  const std::optional<size_t> at = findSize(name);
  return at ? std::optional(wordAt(*at)) : std::nullopt;
}

bool SizeTable::raise(std::string_view name, uint32_t size) {
  if (const std::optional<size_t> at = findSize(name)) {
    if (wordAt(*at) >= size) return false;
    store(bytes_.data() + *at, size, order());
    return true;
  }
  const uint32_t hash = crc32(name);
  ByteWriter entry(order());
  entry.write(hash);
  entry.write(size);
  bytes_.insert(firstHashNotBelow(hash), entry.take());
  store(bytes_.data() + countsAt_, wordAt(countsAt_) + 1, order());
  return true;
}

}  // namespace lw::archive
