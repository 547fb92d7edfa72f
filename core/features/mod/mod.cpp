#include "features/mod/mod.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/advice.h"
#include "base/format.h"
#include "features/mod/roles.h"
#include "game/names.h"

namespace lw {
namespace {

constexpr int kSourceVersion = 1;

std::string titleOf(Vfs& vfs, const std::string& folder) {
  std::string path = vfs.host().resolve(folder);
  if (const std::optional<Place> place = placeOf(path + "/Pack/"); place && place->path == "Pack/")
    path = folderOf(path);
  const std::string_view name = fileNameOf(path);
  return std::string(hasEnding(name, ".zip") ? name.substr(0, name.rfind('.')) : name);
}

std::optional<std::string> readManifest(Project& project, const std::string& path) {
  const TextFile file = project.readText({path}, "a source's manifest");
  const auto json = nlohmann::json::parse(file.text, nullptr, false, true);
  const nlohmann::json version =
      json.is_object() ? json.value("source", nlohmann::json()) : nullptr;
  if (version.is_number() && version > kSourceVersion)
    throw InvalidFile(path, Error("this source is from a newer version of Linkwright"));
  if (version != kSourceVersion)
    throw InvalidFile(path, Error(R"(this must be JSON, such as {"source": 1, "name": "My mod"})"));
  const auto name = json.find("name");
  return name != json.end() && name->is_string() ? std::optional<std::string>(*name) : std::nullopt;
}

// The folders of code and cheats lie beside a romfs.
void addExtras(Vfs& vfs, const std::string& folder, Listing& extras) {
  for (const auto& [name, isFolder] : vfs.list(folder)) {
    const std::string lower = lowerCase(name);
    if (!isFolder || (lower != "exefs" && lower != "cheats" && lower != "extras")) continue;
    for (const std::string& path : vfs.walk(inFolder(folder, name))) {
      if (!isLitter(path)) extras[inFolder(lower, path)] = inFolder(inFolder(folder, name), path);
    }
  }
}

void addNotes(Vfs& vfs, const std::string& folder, const std::string& prefix, Listing& notes) {
  for (const auto& [name, isFolder] : vfs.list(folder)) {
    if (!isFolder && !isLitter(name) && !hasEnding(name, ".zip"))
      notes.try_emplace(prefix + name, inFolder(folder, name));
  }
}

// From the folder that holds a root up to the mod's own.
std::vector<std::string> foldersAbove(const Mount& mount, const Mount::Root& root) {
  std::vector<std::string> folders;
  for (std::string at = root.folder; at.size() > mount.name().size();) {
    at = folderOf(at);
    folders.push_back(at.size() < mount.name().size() ? mount.name() : at);
  }
  return folders;
}

void addWhatLiesBeside(Vfs& vfs, const Mount& mount, Mod::Part& part, Listing& notes) {
  const std::string& option = part.option;
  for (const Mount::Root& root : mount.roots()) {
    if (root.option != option) continue;
    const std::vector<std::string> above = foldersAbove(mount, root);
    addExtras(vfs, above.empty() ? root.folder : above.front(), part.extras);
    for (const std::string& at : above) {
      if (option.empty()) addNotes(vfs, at, "", notes);
    }
    if (!option.empty() && !above.empty())
      addNotes(vfs, above.front(), "options/" + option + "/", notes);
  }
}

void requireSameEdition(Project& project, const Mount& mod) {
  const Edition own = project.editionOf(mod);
  const Edition game = project.gameEdition();
  const bool isOtherGame = own.game != nullptr && game.game != nullptr && own.game != game.game;
  if (!isOtherGame && (own.platform == nullptr || game.platform == nullptr ||
                       own.platform->order == game.platform->order)) {
    return;
  }
  // A source has no byte order, so it builds for either console.
  const auto isBinary = [&](const auto& file) {
    return !hasTextName(file.first) && project.catalogue().ofName(file.first) != nullptr;
  };
  if (!isOtherGame && std::ranges::none_of(mod.sample(), isBinary)) return;
  throw InvalidFile(mod.name(),
                    Error(lw::format("this mod is for {}, but the game is {}{}",
                                     isOtherGame ? own.game->title : own.platform->title,
                                     isOtherGame ? "" : "for ",
                                     isOtherGame ? game.game->title : game.platform->title)));
}

}  // namespace

Mod::Mod(Project& project, const std::string& folder)
    : title(titleOf(project.vfs(), folder)), mount(project.vfs(), {folder}, Mount::Role::Mod) {
  Vfs& vfs = project.vfs();
  const Mount& game = project.requireGame();
  requireRoles(vfs, game, mount);
  const Originals originals = {
      [&](const std::string& path) { return game.locate(path).has_value(); },
      [&](const std::string& path) { return game.hasFolder(path); },
      [&](const std::string& path) {
        return project.catalogue().ofBinary(vfs.peek(*game.locate(path)));
      }};

  std::vector<std::string> options = mount.options();
  options.insert(options.begin(), "");
  for (const std::string& option : options) {
    Part& part = parts.emplace_back(Part{option});
    addWhatLiesBeside(vfs, mount, part, notes);
    Listing files = mount.files(option);
    std::erase_if(files, [&](const auto& file) {
      const auto& [gamePath, path] = file;
      const std::string top = lowerCase(gamePath.substr(0, gamePath.find('/')));
      if (isSizeTableName(gamePath) && option.empty()) sizeTable = path;
      const bool isNote = gamePath.find('/') == std::string::npos && !originals.hasFile(gamePath) &&
                          !patchedName(gamePath) &&
                          project.catalogue().ofName(withoutTextEnding(gamePath)) == nullptr;
      if (isNote && !isLitter(gamePath)) notes.try_emplace(gamePath, path);
      return isNote || isSizeTableName(gamePath) ||
             part.extras.contains(top + gamePath.substr(top.size()));
    });
    part.files = findRecipes(project.catalogue(), files, originals);
  }
  addNotes(vfs, folder, "", notes);
  if (const auto manifest = notes.extract(std::string(kSourceManifest)))
    title = readManifest(project, manifest.mapped()).value_or(title);
  else if (std::ranges::all_of(parts,
                               [](auto& one) { return one.files.empty() && one.extras.empty(); }))
    throw InvalidFile(
        folder, Error("there is no mod here: it has no romfs or content folder with files in it"));
  requireSameEdition(project, mount);
}

std::string currentName(const Mount& game, const std::string& gamePath) {
  if (!versionInName(gamePath)) return gamePath;
  const std::string folder = folderOf(gamePath);
  const std::string wanted = canonicalName(gamePath);
  std::string newest = gamePath;
  std::optional<uint32_t> highest;
  for (const std::string& name : game.namesIn(folder)) {
    const std::string path = inFolder(folder, name);
    if (canonicalName(path) != wanted || versionInName(path) <= highest) continue;
    highest = versionInName(path);
    newest = path;
  }
  return newest;
}

void requireFitsGame(const Mount& game, const std::string& gamePath, const Recipe& recipe) {
  const std::string current = currentName(game, gamePath);
  if (versionInName(current) != versionInName(gamePath)) {
    throw InvalidFile(
        recipe.shownPath(),
        Error(lw::format(
            "this is for version {} of the game, which loads {} instead; move the mod "
            "with {}",
            *versionInName(gamePath), lw::quoted(fileNameOf(current)),
            advice("'xlink merge OLD_GAME MOD --onto NEW_GAME'",
                   "“Combine mods”, from the game that it was made for onto this one"))));
  }
  const bool isYaml = hasTextName(gamePath) && !hasEnding(gamePath, ".txt");
  if (isYaml && recipe.onlyCopy() != nullptr && gamePath.find('/') != std::string::npos &&
      !game.locate(gamePath)) {
    throw InvalidFile(recipe.shownPath(), Error("nothing is built from this; name it like "
                                                "NAME.bgyml.yml or NAME.byml.yml"));
  }
}

std::function<std::vector<ModelPtr>(const std::string&, const Format&)> examplesFrom(
    Project& project, const Mount& game) {
  auto found = std::make_shared<std::map<const Format*, std::vector<ModelPtr>>>();
  return [&project, &game, found](const std::string& /*name*/, const Format& format) {
    const auto [entry, isNew] = found->try_emplace(&format);
    for (const auto& [gamePath, path] : isNew ? game.sample() : Listing()) {
      if (!entry->second.empty() || project.catalogue().ofName(path) != &format) continue;
      Problems damage;
      collect(damage, path, [&] {
        File file = project.vfs().open({path});
        if (ModelPtr empty = project.catalogue().read(file, format)->emptied())
          entry->second.push_back(std::move(empty));
      });
    }
    return entry->second;
  };
}

std::string printManifest(const std::string& title) {
  return nlohmann::ordered_json{{"source", kSourceVersion}, {"name", title}}.dump(
             2, ' ', false, nlohmann::json::error_handler_t::replace) +
         "\n";
}

}  // namespace lw
