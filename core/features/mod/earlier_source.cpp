#include "features/mod/earlier_source.h"

#include <algorithm>

#include "game/names.h"
#include "project/file_merge.h"

namespace lw {

EarlierSource::EarlierSource(Project& project, const std::string& folder, const ModLayout& layout)
    : project_(&project),
      layout_(&layout),
      mod_(project, folder),
      blend_(project, {Ingredient{&mod_, mod_.parts.data()}}, {.tidies = true}, outcome_) {
  for (const Mod::Part& part : mod_.parts) {
    for (const auto& [gamePath, recipe] : part.files) {
      for (const auto& [name, path] : filesOf(recipe, part.option))
        byName_[canonicalName(name)] = path;
    }
  }
}

Listing EarlierSource::filesOf(const Recipe& recipe, const std::string& option) const {
  Listing files;
  const auto add = [&](const std::string& path) {
    files[layout_->pathOf(mod_.mount.gamePathOf(path).value(), option)] = path;
  };
  for (const auto* some : {&recipe.copies, &recipe.texts, &recipe.patches})
    std::ranges::for_each(*some, add);
  for (const auto& [name, path] : recipe.members) add(path);
  return files;
}

Listing EarlierSource::filesBuilding(const ModFile& file, ByteView stored) {
  if (!file.option.empty()) return {};
  Listing files;
  for (const auto& [gamePath, recipe] : mod_.parts.front().files) {
    if (recipe.onlyCopy() == nullptr && canonicalName(gamePath) == canonicalName(file.path))
      files.merge(filesOf(recipe, ""));
  }
  const std::optional<Bytes> built =
      files.empty() ? std::nullopt : blend_.resolve(file.path).stored;
  return built && sameMeaning(project_->catalogue(), *built, stored) ? files : Listing();
}

std::optional<TextFile> EarlierSource::textAt(const std::string& path) const {
  const auto found = byName_.find(canonicalName(path));
  if (found == byName_.end()) return std::nullopt;
  return project_->readText({found->second}, "this file");
}

}  // namespace lw
