#pragma once

#include <span>
#include <string>

#include "base/encoding.h"
#include "formats/xlink/model.h"
#include "game/games.h"

namespace lw::xlink {

inline uint32_t versionIn(const Game& game, Module module) {
  return module == Module::ELink ? game.elinkVersion : game.slinkVersion;
}

// All that a binary needs besides its content. It tells a family of games, not one game.
struct Format {
  Module module = Module::ELink;
  Generation generation = Generation::A;
  uint32_t version = 0;
  ByteOrder order = ByteOrder::Little;
  Encoding encoding = Encoding::Utf8;

  bool operator==(const Format&) const = default;
};

Format formatOf(const Game& game, const Platform& platform, Module module);

// The games that could have a file of this format.
std::vector<const Game*> gamesOf(const Format& format);

// The bytes that a file stores for `text`, if its encoding has every character.
std::optional<Bytes> encode(std::string_view text, Encoding encoding);

// The message for a string that `encode` refuses.
std::string describeUnencodable(std::string_view text);

// The hash by which the game finds a user, if the name can be encoded.
std::optional<uint32_t> hashName(std::string_view name, Encoding encoding);

}  // namespace lw::xlink
