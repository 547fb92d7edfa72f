#pragma once

// Versions of one file: opening them side by side, and merging them.

#include "features/combination.h"
#include "project/project.h"

namespace lw {

struct Versions {
  std::vector<Document> documents;  // the original first
  Problems warnings;
};

// Each version may be a binary, a text, a fragment or a patch. An archive stands for its database,
// unless one of them differs in more than that or `wish` says otherwise. Throws InvalidFile unless
// all are free of errors.
Versions openVersions(Project& project, Source original, std::vector<Source> versions, Wish wish,
                      OnMismatch onMismatch);

// Throws InvalidFile unless `other` is of the format and the kind of `model`.
void requireSameKind(const Model& model, const Model& other);

struct MergedFile {
  Combination combination;
  ModelPtr model;  // if that succeeded
};

MergedFile mergeVersions(const ModelPtr& original, const std::vector<ModelPtr>& mods,
                         const Settlement& settlement);

}  // namespace lw
