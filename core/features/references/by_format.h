#pragma once

// What references.h does, for each format.

#include "features/references/references.h"

namespace lw {
class ArchiveModel;
namespace byml {
class BymlModel;
}
namespace xlink {
class DatabaseModel;
}
}  // namespace lw

namespace lw::references {

std::vector<Reference> listInByml(const byml::BymlModel& model, std::string_view fileName,
                                  const Wanted& wanted);
Redirected redirectByml(const byml::BymlModel& model, std::string_view fileName,
                        const Renames& renames, Reach reach);

// `known` lends its names to users that have none.
std::vector<Reference> listInDatabase(const xlink::DatabaseModel& model, const Wanted& wanted,
                                      std::span<const Thing> known);
Redirected redirectDatabase(const xlink::DatabaseModel& model, const Renames& renames, Reach reach);

Redirected redirectArchive(const ArchiveModel& model, const Renames& renames, Reach reach);

// Null if it stays as it is.
const std::string* newNameOf(const Thing& thing, Role role, const Renames& renames, Reach reach);

}  // namespace lw::references
