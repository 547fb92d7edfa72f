#include "features/audit/mod_part.h"

#include <algorithm>

namespace lw::audit {
namespace {

std::vector<Ingredient> ingredientsOf(const Mod& mod, const Mod::Part& part) {
  std::vector<Ingredient> ingredients = {{&mod, mod.parts.data()}};
  if (!part.option.empty()) ingredients.push_back({&mod, &part});
  return ingredients;
}

}  // namespace

bool isSource(Project& project, const Mod& mod) {
  const auto needsBuilding = [](const auto& file) { return file.second.onlyCopy() == nullptr; };
  return project.vfs().isFile(inFolder(mod.mount.name(), kSourceManifest)) ||
         std::ranges::any_of(mod.parts, [&](const Mod::Part& part) {
           return std::ranges::any_of(part.files, needsBuilding);
         });
}

ModPart::ModPart(Project& project, const Mod& mod, const Mod::Part& part)
    : project_(&project),
      ingredients_(ingredientsOf(mod, part)),
      blend_(project, ingredients_, {}, outcome_),
      unchanged_(blend_.unchanged().begin(), blend_.unchanged().end()) {}

std::vector<std::string> ModPart::paths() const {
  std::vector<std::string> all = blend_.paths();
  all.insert(all.end(), unchanged_.begin(), unchanged_.end());
  std::ranges::sort(all);
  return all;
}

Blend::Result ModPart::resolve(const std::string& gamePath) {
  Blend::Result result = blend_.resolve(gamePath);
  for (const Ingredient& one : ingredients_) {
    const auto found = one.part->files.find(gamePath);
    if (unchanged_.contains(gamePath) && found != one.part->files.end())
      result.stored = project_->vfs().read(*found->second.onlyCopy());
  }
  return result;
}

std::optional<std::string> ModPart::ownTable(const std::string& gamePath) const {
  const Mount& mount = ingredients_.back().mod->mount;
  const std::optional<std::string> own = mount.locate(gamePath, ingredients_.back().part->option);
  return own ? own : mount.locate(gamePath);
}

void trustDonors(Vfs& vfs, const Mount& game, const std::set<std::string>& packs,
                 SizeUpdate& sizes) {
  for (const std::string& pack : packs) {
    if (const std::optional<std::string> path = game.locate(pack))
      sizes.trust(placeInMod(pack, sizes.edition()), vfs.read(*path));
  }
}

}  // namespace lw::audit
