#pragma once

#include <span>
#include <string>

#include "base/encoding.h"
#include "xlink/model.h"

namespace lw::xlink {

// Games of one generation lay their files out alike. The letters are ours.
enum class Generation : uint8_t { A, B, C, D };

struct Game {
  std::string_view codeName;
  std::string_view title;
  std::string_view familiarName;
  Generation generation;
  uint32_t elinkVersion;
  uint32_t slinkVersion;
  Encoding encoding = Encoding::Utf8;

  uint32_t version(Module module) const {
    return module == Module::ELink ? elinkVersion : slinkVersion;
  }
};

struct Platform {
  std::string_view codeName;
  std::string_view title;
  std::string_view familiarName;
  ByteOrder order;
};

std::span<const Game> games();
std::span<const Platform> platforms();

// By code name or familiar name, in any letter case. Null if there is none.
const Game* findGame(std::string_view name);
const Platform* findPlatform(std::string_view name);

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
