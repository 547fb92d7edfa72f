#pragma once

// The main part of a mod, or an option on top of it, as the game would be given it.

#include "features/mod/blend.h"
#include "features/sizes/size_update.h"

namespace lw::audit {

// Whether it is still to be built, and so has no size table to answer for.
bool isSource(Project& project, const Mod& mod);

class ModPart {
 public:
  ModPart(Project& project, const Mod& mod, const Mod::Part& part);

  const std::vector<Ingredient>& ingredients() const { return ingredients_; }
  Blend& blend() { return blend_; }
  const Problems& problems() const { return outcome_.problems; }

  // With those that mean the same as the game's, which a build would leave out.
  std::vector<std::string> paths() const;
  Blend::Result resolve(const std::string& gamePath);

  // The mod's size table of that name, by its path for the Vfs.
  std::optional<std::string> ownTable(const std::string& gamePath) const;

 private:
  Project* project_;
  std::vector<Ingredient> ingredients_;
  Combination outcome_;
  Blend blend_;
  std::set<std::string> unchanged_;
};

// Tells `sizes` of the game's packs that new ones have members of.
void trustDonors(Vfs& vfs, const Mount& game, const std::set<std::string>& packs,
                 SizeUpdate& sizes);

}  // namespace lw::audit
