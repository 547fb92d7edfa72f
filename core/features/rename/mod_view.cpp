#include "features/rename/mod_view.h"

#include "features/search/search.h"

namespace lw {

ModView::ModView(Project& project, const std::string& folder)
    : project_(&project),
      mod_(project, folder),
      rules_{.edition = project.gameEdition(),
             .findExamples = examplesFrom(project, project.requireGame())} {
  for (const Mod::Part& part : mod_.parts) {
    for (const auto& [gamePath, recipe] : part.files) {
      if (recipe.onlyCopy() == nullptr || project.catalogue().ofName(gamePath) != nullptr)
        own_.push_back({gamePath, &recipe});
    }
  }
}

bool ModView::loadsFromGame(const std::string& gamePath) const {
  return !mod_.parts.front().files.contains(gamePath) &&
         currentName(project_->requireGame(), gamePath) == gamePath;
}

std::vector<std::string> ModView::gameFilesNaming(std::vector<references::Thing> things,
                                                  Problems& damage) const {
  std::vector<std::string> paths;
  std::map<std::string, std::string> gamePaths;
  for (const auto& [gamePath, path] : project_->requireGame().files()) {
    if (isLitter(gamePath) || project_->catalogue().ofName(gamePath) == nullptr ||
        mod_.parts.front().files.contains(gamePath)) {
      continue;
    }
    paths.push_back(path);
    gamePaths.emplace(path, gamePath);
  }
  std::vector<std::string> naming;
  const auto take = [&](const search::Hits& hits, const Problems& warnings) {
    append(damage, warnings);
    if (hits.empty()) return;
    const std::string& gamePath = gamePaths.at(project_->vfs().parse(hits.front().file).file);
    if (loadsFromGame(gamePath)) naming.push_back(gamePath);
  };
  search::searchFiles(*project_, paths, "", search::Query::forThings(std::move(things)), take);
  return naming;
}

std::optional<Bytes> ModView::originalOf(const std::string& gamePath) const {
  const std::optional<std::string> path = project_->requireGame().locate(gamePath);
  return path ? std::optional(project_->vfs().read(*path)) : std::nullopt;
}

Binary ModView::open(const Entry& entry) const {
  std::optional<Bytes> stored = originalOf(entry.gamePath);
  if (entry.recipe != nullptr) {
    Problems problems;
    stored =
        buildFile(project_->catalogue(), rules_, entry.gamePath, *entry.recipe, stored, problems);
    requireNoErrors(std::move(problems));
  }
  File file = project_->vfs().unwrap(
      entry.recipe != nullptr ? entry.recipe->shownPath() : entry.gamePath, std::move(*stored));
  ModelPtr model = project_->catalogue().readAny(file);
  return {std::move(model), {}, std::move(file.layers)};
}

std::string ModView::pathFor(const std::string& gamePath) const {
  const Place place = placeInMod(gamePath, rules_.edition);
  for (const Mount::Root& root : mod_.mount.roots()) {
    const bool isBare = root.folder == mod_.mount.name() && mod_.parts.front().files.empty();
    if (root.option.empty() && !isBare && gamePath.starts_with(root.prefix) &&
        root.prefix.starts_with(kDlcPrefix) == place.dlc) {
      return inFolder(root.folder, gamePath.substr(root.prefix.size()));
    }
  }
  return inFolder(mod_.mount.name(), place.root + place.path);
}

}  // namespace lw
