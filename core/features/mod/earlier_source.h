#pragma once

// The source that a mod was built from, whose wording and comments a new source keeps.

#include "features/mod/blend.h"
#include "features/mod/compare.h"
#include "features/mod/mod_layout.h"
#include "features/mod/typed_comments.h"

namespace lw {

class EarlierSource {
 public:
  // `layout` is that of the new source.
  EarlierSource(Project& project, const std::string& folder, const ModLayout& layout);

  // The files that stand for one of the game's, by their new paths, if they still build `stored`.
  Listing filesBuilding(const ModFile& file, ByteView stored);

  // The text or the patch that was at a path of the new source.
  std::optional<TextFile> textAt(const std::string& path) const;

 private:
  Listing filesOf(const Recipe& recipe, const std::string& option) const;

  Project* project_;
  const ModLayout* layout_;
  Mod mod_;
  Combination outcome_;
  Blend blend_;
  Listing byName_;  // without versions, as a patch may be named for any
};

// writeSource, for a mod that was built from the source `earlier`, if that is not empty.
// It also gets the comments of `typed`.
ModComparison writeSourceAgain(Project& project, const std::string& mod, const std::string& output,
                               const std::string& earlier, std::vector<TypedText> typed = {});

}  // namespace lw
