#include "features/mod/roles.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "features/mod/mod.h"

namespace lw {
namespace {

constexpr auto kSignsOfMod = std::to_array<std::string_view>(
    {"rules.txt", "info.json", "meta.yml", ".tkproj", kSourceManifest});
constexpr auto kSignsOfGame =
    std::to_array<std::string_view>({"System/RegionLangMask.txt", "System/Version.txt"});

bool showsGame(const Mount& mount) {
  return std::ranges::any_of(kSignsOfGame,
                             [&](auto path) { return mount.locate(path).has_value(); });
}

}  // namespace

void requireRoles(Vfs& vfs, const Mount& game, const Mount& mod) {
  const std::map<std::string, std::string> sample = game.sample();
  if (sample.empty()) throw InvalidFile(game.name(), Error("there is no game here: it is empty"));
  if (!showsGame(game) && showsGame(mod) && mod.sample().size() > sample.size()) {
    throw InvalidFile(mod.name(),
                      Error(lw::format("this is a game, and {} is not; give the game first",
                                       lw::quoted(game.name()))));
  }
  if (vfs.isFile(inFolder(game.name(), kSourceManifest))) {
    throw InvalidFile(game.name(), Error("this is a mod's source, in the place of the game; give "
                                         "the game's own files, or build this first"));
  }
}

bool hasSignOfMod(Vfs& vfs, const std::string& folder) {
  return std::ranges::any_of(kSignsOfMod,
                             [&](auto name) { return vfs.isFile(inFolder(folder, name)); });
}

void requireRealGame(Vfs& vfs, const Mount& game) {
  const std::string& lowest = game.folders().front();
  const bool showsMod =
      vfs.isFile(buildRecordOf(vfs.host().resolve(lowest))) || hasSignOfMod(vfs, lowest);
  if (!showsMod || showsGame(game)) return;
  throw InvalidFile(lowest,
                    Error("this is a mod, in the place of the game, so its changes would be "
                          "lost; give the game's own files there"));
}

}  // namespace lw
