#include "features/sizes/mismatch.h"

#include <algorithm>

#include "base/byte_io.h"
#include "base/diagnostic.h"
#include "base/format.h"
#include "game/names.h"

namespace lw::sizes {
namespace {

constexpr size_t kHeaderSample = 16;
// Tools write up to this version of BYML for Breath of the Wild.
constexpr uint16_t kLastEarlyByml = 4;
constexpr uint16_t kLastByml = 10;

struct Header {
  ByteOrder order;
  uint32_t bymlVersion = 0;
  uint32_t xlinkVersion = 0;
};

std::optional<Header> headerWithMark(ByteView bare, size_t markAt) {
  const ByteView mark = bare.substr(markAt, 2);
  if (mark == "\xFE\xFF") return Header{ByteOrder::Big};
  return mark == "\xFF\xFE" ? std::optional(Header{ByteOrder::Little}) : std::nullopt;
}

// Of the types that have their console's byte order. AAMP, for one, is the same on both.
std::optional<Header> headerOf(ByteView bare) {
  if (bare.size() < kHeaderSample) return std::nullopt;
  if (bare.starts_with("SARC")) return headerWithMark(bare, 6);
  if (bare.starts_with("FRES    ")) return headerWithMark(bare, 12);
  if (bare.starts_with("FRES") || bare.starts_with("BARS")) return headerWithMark(bare, 8);
  for (const ByteOrder order : {ByteOrder::Big, ByteOrder::Little}) {
    const auto byml = load<uint16_t>(&bare[2], order);
    if (bare.starts_with(order == ByteOrder::Big ? "BY" : "YB") && byml > 0 && byml <= kLastByml) {
      return Header{.order = order, .bymlVersion = byml};
    }
    const auto xlink = load<uint32_t>(&bare[8], order);
    if (bare.starts_with("XLNK") && xlink > 0 && xlink <= UINT8_MAX) {
      return Header{.order = order, .xlinkVersion = xlink};
    }
  }
  return std::nullopt;
}

bool isXLinkOf(Generation generation, uint32_t version) {
  return std::ranges::any_of(games(), [&](const Game& game) {
    return game.generation == generation &&
           (game.elinkVersion == version || game.slinkVersion == version);
  });
}

// What `shown` is for, if that is not the table's edition.
std::optional<std::string_view> otherThan(const Edition& shown, const Edition& table) {
  if (shown.game != nullptr && shown.game != table.game) return shown.game->title;
  if (shown.platform == nullptr || shown.platform->order == table.platform->order) return {};
  return shown.platform->title;
}

}  // namespace

std::optional<std::string> mismatchOfPlace(const Place& place, const Edition& table) {
  if (const auto other = otherThan(place.edition, table)) {
    return lw::format("its folder is that of a mod for {}", *other);
  }
  if (const auto other = otherThan(editionOfGamePath(place.path), table)) {
    return lw::format("its name is that of a file for {}", *other);
  }
  const Compression compression = compressionOfName(place.path);
  if (compression == (table.game->habits.usesYaz0 ? Compression::Zstd : Compression::Yaz0)) {
    return lw::format("its name is that of a {} file, which only other games have",
                      compression == Compression::Zstd ? "zstd" : "Yaz0");
  }
  return std::nullopt;
}

std::optional<std::string> mismatchOfContent(ByteView bare, const Edition& table) {
  const std::optional<Header> header = headerOf(bare);
  if (!header) return std::nullopt;
  const Habits& habits = table.game->habits;
  if (header->order != table.platform->order &&
      (header->bymlVersion == 0 || !habits.mixesByteOrders)) {
    return lw::format("this file is for {}", platformOf(header->order).title);
  }
  if (header->bymlVersion > kLastEarlyByml && habits.bymlVersion <= kLastEarlyByml) {
    return lw::format("this file is for a later game (BYML version {})", header->bymlVersion);
  }
  if (header->xlinkVersion != 0 && !isXLinkOf(table.game->generation, header->xlinkVersion)) {
    return lw::format("this file is for another game (XLink version {})", header->xlinkVersion);
  }
  return std::nullopt;
}

}  // namespace lw::sizes
