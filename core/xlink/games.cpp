#include "xlink/games.h"

#include <array>

#include "base/crc32.h"
#include "base/diagnostic.h"
#include "base/spelling.h"

namespace lw::xlink {
namespace {

using enum Generation;

constexpr auto kGames = std::to_array<Game>({
    {"UKing", "The Legend of Zelda: Breath of the Wild", "botw", A, 30, 28},
    {"Tandem", "1-2-Switch", "12switch", A, 30, 28},
    {"TurboS", "Mario Kart 8 Deluxe", "mk8dx", A, 30, 28, Encoding::ShiftJis},
    {"ARMS", "ARMS", "arms", A, 30, 28, Encoding::ShiftJis},
    {"Blitz", "Splatoon 2", "splatoon2", A, 30, 28, Encoding::ShiftJis},
    {"Babel", "Nintendo Labo and Game Builder Garage", "labo", A, 30, 28},
    {"Slope", "Super Mario Maker 2", "smm2", A, 30, 28},
    {"Billy", "Ring Fit Adventure", "ringfit", A, 30, 28},
    {"Park", "Animal Crossing: New Horizons", "acnh", B, 31, 29},
    {"Stardust", "Super Mario 3D All-Stars", "3dallstars", C, 34, 31},
    {"Elsa", "Nintendo Switch Sports", "switchsports", C, 34, 31},
    {"Thunder", "Splatoon 3", "splatoon3", C, 34, 31},
    {"EXKing", "The Legend of Zelda: Tears of the Kingdom", "totk", D, 36, 33},
    {"Secred", "Super Mario Bros. Wonder", "wonder", D, 36, 33},
    {"GrandeS", "Mario vs. Donkey Kong", "mvdk", D, 36, 33},
    {"Rockstock", "Nintendo Switch Online: Playtest Program", "playtest", D, 36, 34},
    {"Colony", "Tomodachi Life: Living the Dream", "tomodachi", D, 36, 34},
});

constexpr auto kPlatforms = std::to_array<Platform>({
    {"Cafe", "Wii U", "wiiu", ByteOrder::Big},
    {"NX", "Switch", "switch", ByteOrder::Little},
    {"Ounce", "Switch 2", "switch2", ByteOrder::Little},
});

template <typename T>
const T* findNamed(std::span<const T> all, std::string_view name) {
  for (const T& one : all) {
    if (equalIgnoringCase(name, one.codeName) || equalIgnoringCase(name, one.familiarName)) {
      return &one;
    }
  }
  return nullptr;
}

}  // namespace

std::span<const Game> games() { return kGames; }
std::span<const Platform> platforms() { return kPlatforms; }

const Game* findGame(std::string_view name) { return findNamed(games(), name); }
const Platform* findPlatform(std::string_view name) { return findNamed(platforms(), name); }

Format formatOf(const Game& game, const Platform& platform, Module module) {
  return {module, game.generation, game.version(module), platform.order, game.encoding};
}

std::vector<const Game*> gamesOf(const Format& format) {
  std::vector<const Game*> family;
  for (const Game& game : kGames) {
    // A Shift-JIS game's file passes for UTF-8 if all its strings are ASCII, but not the reverse.
    const bool encodingFits = format.encoding == Encoding::Utf8 || game.encoding == format.encoding;
    if (game.version(format.module) == format.version && encodingFits) family.push_back(&game);
  }
  return family;
}

std::optional<Bytes> encode(std::string_view text, Encoding encoding) {
  return encoding == Encoding::Utf8 ? Bytes(text) : toShiftJis(text);
}

std::string describeUnencodable(std::string_view text) {
  return quoted(text) + " has a character that Shift-JIS, the encoding of this game, lacks";
}

std::optional<uint32_t> hashName(std::string_view name, Encoding encoding) {
  const std::optional<Bytes> stored = encode(name, encoding);
  return stored ? std::optional(crc32(*stored)) : std::nullopt;
}

}  // namespace lw::xlink
