#pragma once

// The games and the consoles that files are built for.

#include <span>
#include <string_view>

#include "base/bytes.h"
#include "base/encoding.h"

namespace lw {

// Games of one generation lay their XLink databases out alike. The letters are ours.
enum class Generation : uint8_t { A, B, C, D };

// How a game stores its files, as far as that is known.
struct Habits {
  uint16_t bymlVersion = 0;
  bool onWiiU = false;
  bool usesYaz0 = false;
  bool usesDictionaries = false;  // for zstd
  bool mixesByteOrders = false;   // some of its BYML files are big-endian, on any console
};

struct Game {
  std::string_view codeName;
  std::string_view title;
  std::string_view familiarName;
  Generation generation;
  uint32_t elinkVersion;
  uint32_t slinkVersion;
  Encoding encoding = Encoding::Utf8;
  Habits habits;
};

struct Platform {
  std::string_view codeName;
  std::string_view title;
  std::string_view familiarName;
  ByteOrder order;
};

// A game on a console. Either is null where it is not known.
struct Edition {
  const Game* game = nullptr;
  const Platform* platform = nullptr;

  bool operator==(const Edition&) const = default;
};

std::span<const Game> games();
std::span<const Platform> platforms();

// By code name or familiar name, in any letter case. Null if there is none.
const Game* findGame(std::string_view name);
const Platform* findPlatform(std::string_view name);

const Game& botw();
const Game& totk();

// Wii U or Switch: the bytes cannot tell a Switch 2 file from a Switch one.
const Platform& platformOf(ByteOrder order);

}  // namespace lw
