#include "game/games.h"

#include <algorithm>
#include <array>

#include "base/spelling.h"

namespace lw {
namespace {

using enum Generation;

constexpr auto kGames = std::to_array<Game>({
    {"UKing",
     "The Legend of Zelda: Breath of the Wild",
     "botw",
     A,
     30,
     28,
     Encoding::Utf8,
     {.bymlVersion = 2, .onWiiU = true, .usesYaz0 = true}},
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
    {"EXKing",
     "The Legend of Zelda: Tears of the Kingdom",
     "totk",
     D,
     36,
     33,
     Encoding::Utf8,
     {.bymlVersion = 7, .usesDictionaries = true, .mixesByteOrders = true}},
    {"Secred", "Super Mario Bros. Wonder", "wonder", D, 36, 33, Encoding::Utf8, {.bymlVersion = 7}},
    {"GrandeS", "Mario vs. Donkey Kong", "mvdk", D, 36, 33},
    {"Rockstock", "Nintendo Switch Online: Playtest Program", "playtest", D, 36, 34},
    {"Colony", "Tomodachi Life: Living the Dream", "tomodachi", D, 36, 34},
    // The code names of these three are not known.
    {"KartWorld", "Mario Kart World", "mkworld", D, 36, 34},
    {"Raiders", "Splatoon Raiders", "splatoonraiders", D, 36, 34},
    {"Resort", "Nintendo Switch Sports Resort", "sportsresort", D, 36, 34},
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

const Game& botw() { return *findGame("botw"); }
const Game& totk() { return *findGame("totk"); }

const Platform& platformOf(ByteOrder order) {
  return *std::ranges::find(kPlatforms, order, &Platform::order);
}

}  // namespace lw
