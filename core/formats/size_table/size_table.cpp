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
constexpr size_t kSportsNameWidth = 256;

constexpr ByteView kRstcMagic = "RSTC";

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
  return bare.starts_with(kRestblMagic) || bare.starts_with(kRstbMagic) ||
         bare.starts_with(kRstcMagic);
}

const Game* gameOfForeignTable(ByteView bare) {
  if (bare.starts_with(kRstcMagic)) return findGame("acnh");
  if (!bare.starts_with(kRstbMagic) || bare.size() < kRstbCountsAt + 2 * kWord) return nullptr;
  const auto fits = [&](size_t nameWidth) {
    return declaredSize({bare, ByteOrder::Little}, kRstbCountsAt, nameWidth) == bare.size();
  };
  return fits(kSportsNameWidth) && !fits(kRstbNameWidth) ? findGame("switchsports") : nullptr;
}

Edition editionOf(SizeTable::Game game) {
  const ByteOrder order = game == SizeTable::Game::BotwWiiU ? ByteOrder::Big : ByteOrder::Little;
  return {game == SizeTable::Game::Totk ? &totk() : &botw(), &platformOf(order)};
}

std::string_view titleOf(SizeTable::Game game) {
  if (game == SizeTable::Game::Totk) return "Tears of the Kingdom";
  return game == SizeTable::Game::BotwWiiU ? "Breath of the Wild on Wii U"
                                           : "Breath of the Wild on Switch";
}

SizeTable::SizeTable(ByteView bare) : bytes_(bare) {
  if (!isSizeTable(bare)) {
    throw Error(0, "this is not a resource size table: it starts with neither RESTBL nor RSTB");
  }
  if (const lw::Game* other = gameOfForeignTable(bare)) {
    throw Error(0,
                lw::format("this is a size table of {}; only the size rules of Breath of the Wild "
                           "and Tears of the Kingdom are known",
                           other->title));
  }
  if (bare.starts_with(kRestblMagic)) {
    readRestblHeader();
  } else {
    readRstbHeader();
  }
  checkHashOrder();
  size_t at = namesAt();
  for (uint32_t left = nameCount(); left > 0; --left, at += nameWidth_ + kWord) {
    sizeOffsetByName_.emplace(nameAt(at), at + nameWidth_);
  }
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

uint32_t SizeTable::hashCount() const { return wordAt(countsAt_); }

uint32_t SizeTable::nameCount() const { return wordAt(countsAt_ + kWord); }

ByteView SizeTable::nameAt(size_t offset) const {
  const ByteView padded = ByteView(bytes_).substr(offset, nameWidth_);
  return padded.substr(0, padded.find('\0'));
}

size_t SizeTable::hashesAt() const { return countsAt_ + (2 * kWord); }

size_t SizeTable::namesAt() const { return hashesAt() + (hashCount() * kHashEntrySize); }

size_t SizeTable::firstHashNotBelow(uint32_t hash) const {
  const auto offsetOf = [&](size_t index) { return hashesAt() + (index * kHashEntrySize); };
  const auto indices = std::views::iota(uint32_t{0}, hashCount());
  const auto found = std::ranges::lower_bound(
      indices, hash, {}, [&](uint32_t index) { return wordAt(offsetOf(index)); });
  return offsetOf(static_cast<size_t>(found - indices.begin()));
}

std::optional<size_t> SizeTable::findSizeByHash(std::string_view name) const {
  const uint32_t hash = crc32(name);
  if (removedHashes_.contains(hash)) return std::nullopt;
  const size_t at = firstHashNotBelow(hash);
  return at < namesAt() && wordAt(at) == hash ? std::optional(at + kWord) : std::nullopt;
}

std::optional<size_t> SizeTable::findSizeByName(std::string_view name) const {
  const auto found = sizeOffsetByName_.find(name);
  return found != sizeOffsetByName_.end() ? std::optional(found->second) : std::nullopt;
}

// Entries by name are for names whose CRCs collide. The two formats look at them in opposite order.
std::optional<size_t> SizeTable::findSize(std::string_view name) const {
  const std::optional<size_t> byHash = findSizeByHash(name);
  if (byHash && game_ != Game::Totk) return byHash;
  const std::optional<size_t> byName = findSizeByName(name);
  return byName ? byName : byHash;
}

std::optional<uint32_t> SizeTable::find(std::string_view name) const {
  if (const std::optional<size_t> at = findSize(name)) return wordAt(*at);
  const auto added = addedByHash_.find(crc32(name));
  return added != addedByHash_.end() ? std::optional(added->second) : std::nullopt;
}

bool SizeTable::raise(std::string_view name, uint32_t size) {
  if (find(name) >= size) return false;
  if (const std::optional<size_t> at = findSize(name)) {
    store(bytes_.data() + *at, size, order());
  } else {
    addedByHash_[crc32(name)] = size;
  }
  return true;
}

bool SizeTable::remove(std::string_view name) {
  if (!find(name)) return false;
  sizeOffsetByName_.erase(std::string(name));
  if (findSizeByHash(name)) removedHashes_.insert(crc32(name));
  addedByHash_.erase(crc32(name));
  return true;
}

Bytes SizeTable::write() const {
  const ByteView read = bytes_;
  ByteWriter out(order());
  out.reserve(read.size() + addedByHash_.size() * kHashEntrySize);
  out.append(read.substr(0, hashesAt()));

  auto added = addedByHash_.begin();
  const auto writeAddedBelow = [&](uint64_t hash) {
    for (; added != addedByHash_.end() && added->first < hash; ++added) {
      out.write(added->first);
      out.write(added->second);
    }
  };
  size_t at = hashesAt();
  for (const size_t end = namesAt(); at < end; at += kHashEntrySize) {
    const uint32_t hash = wordAt(at);
    writeAddedBelow(hash);
    if (!removedHashes_.contains(hash)) out.append(read.substr(at, kHashEntrySize));
  }
  writeAddedBelow(UINT64_MAX);
  out.writeAt(countsAt_, static_cast<uint32_t>((out.size() - hashesAt()) / kHashEntrySize));

  uint32_t names = 0;
  for (uint32_t left = nameCount(); left > 0; --left, at += nameWidth_ + kWord) {
    if (!sizeOffsetByName_.contains(nameAt(at))) continue;
    out.append(read.substr(at, nameWidth_ + kWord));
    ++names;
  }
  out.writeAt(countsAt_ + kWord, names);
  out.append(read.substr(at));
  return out.take();
}

}  // namespace lw::archive
