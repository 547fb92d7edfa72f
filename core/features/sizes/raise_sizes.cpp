#include "features/sizes/raise_sizes.h"

#include <ranges>

namespace lw {
namespace {

// The game's spelling of a path, for a console that ignores letter case.
std::optional<std::string> findIgnoringCase(Vfs& vfs, const Mount& game,
                                            const std::string& gamePath) {
  if (game.locate(gamePath)) return gamePath;
  for (const Mount::Root& root : game.roots()) {
    if (!gamePath.starts_with(root.prefix)) continue;
    std::string spelt;
    for (const auto step :
         std::views::split(std::string_view(gamePath).substr(root.prefix.size()), '/')) {
      const std::string folder = inFolder(root.folder, spelt);
      std::string name(step.begin(), step.end());
      for (const Host::Entry& entry :
           vfs.isFolder(folder) ? vfs.list(folder) : std::vector<Host::Entry>()) {
        if (equalIgnoringCase(entry.name, name)) name = entry.name;
      }
      spelt = inFolder(spelt, name);
    }
    if (game.locate(root.prefix + spelt)) return root.prefix + spelt;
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
    const std::string gamePath =
        ignoresCase ? findIgnoringCase(vfs, *game, own).value_or(own) : own;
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
