#include "features/sizes/raise_sizes.h"

namespace lw {
namespace {

// The game's spelling of a path, for a console that ignores letter case.
std::optional<std::string> findIgnoringCase(const Mount& game, const std::string& gamePath) {
  if (game.locate(gamePath)) return gamePath;
  const std::string folder = folderOf(gamePath);
  for (const std::string& name : game.namesIn(folder)) {
    if (equalIgnoringCase(name, fileNameOf(gamePath))) return inFolder(folder, name);
  }
  return std::nullopt;
}

}  // namespace

SizeUpdate raiseSizes(Project& project, const std::string& table, const std::string& folder) {
  Vfs& vfs = project.vfs();
  vfs.lookAbove(table);
  SizeUpdate update(table, vfs.read(table), vfs.dictionaries());
  std::vector<SizeUpdate::Located> files =
      update.locate(vfs.host().resolve(folder), vfs.walk(folder));

  const Mount* game = project.game();
  const bool ignoresCase = update.edition().platform->order == ByteOrder::Big;
  for (SizeUpdate::Located& file : files) {
    // --romfs may name the mod itself, for its dictionaries.
    if (game == nullptr || !file.place || game->gamePathOf(inFolder(folder, file.path))) continue;
    const std::string own = gamePathOf(*file.place);
    const std::string gamePath = ignoresCase ? findIgnoringCase(*game, own).value_or(own) : own;
    const std::optional<std::string> original = game->locate(gamePath);
    if (!original) continue;
    file.place->path = placeInMod(gamePath, {}).path;
    update.trust(*file.place, vfs.read(*original));
  }
  size_t done = 0;
  for (const SizeUpdate::Located& file : files) {
    project.report("Sizing", done++, files.size());
    const std::string path = inFolder(folder, file.path);
    if (!file.place) {
      update.skipOutside(file.path);
      continue;
    }
    vfs.lookAbove(path);
    try {
      update.add(*file.place, vfs.read(path), std::nullopt, file.path);
    } catch (archive::MissingDictionary& missing) {
      missing.neededBy = path;
      throw;
    }
  }
  return update;
}

}  // namespace lw
