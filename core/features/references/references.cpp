#include "features/references/references.h"

#include <algorithm>

#include "base/format.h"
#include "features/references/by_format.h"
#include "formats/byml/file/byml_model.h"
#include "formats/xlink/file/database_model.h"
#include "project/archive/archive_format.h"

namespace lw::references {
namespace {

std::vector<Reference> listIn(const Model& model, std::string_view fileName, const Wanted& wanted,
                              std::span<const Thing> known) {
  return inFile(model.name(), [&] {
    if (const auto* file = dynamic_cast<const byml::BymlModel*>(&model))
      return listInByml(*file, fileName, wanted);
    const auto* database = dynamic_cast<const xlink::DatabaseModel*>(&model);
    return database != nullptr ? listInDatabase(*database, wanted, known)
                               : std::vector<Reference>();
  });
}

}  // namespace

std::string_view nounOf(Kind kind) {
  constexpr auto kNouns =
      std::to_array<std::string_view>({"file", "actor", "ELink user", "SLink user", "effect",
                                       "sound", "group", "effect bank", "sound bank"});
  return kNouns[static_cast<size_t>(kind)];
}

std::optional<std::string> fileOf(const Thing& thing) {
  switch (thing.kind) {
    case Kind::File: return thing.name;
    case Kind::Actor: return format("Pack/Actor/{}.pack", thing.name);
    case Kind::EffectBank: return format("Effect/{}.Nin_NX_NVN.esetb.byml", thing.name);
    case Kind::SoundBank: return format("Sound/Resource/{}.bars", thing.name);
    default: return std::nullopt;
  }
}

const std::string* newNameOf(const Thing& thing, Role role, const Renames& renames, Reach reach) {
  if (reach == Reach::Uses && role != Role::Use && role != Role::Parent) return nullptr;
  const auto found = renames.find(thing);
  return found == renames.end() || found->second == thing.name ? nullptr : &found->second;
}

std::vector<Reference> referencesIn(const Model& model, std::string_view fileName,
                                    const Wanted& wanted) {
  return listIn(model, fileName, wanted ? wanted : [](const Thing&, Role) { return true; }, {});
}

std::vector<Reference> referencesTo(const Model& model, std::string_view fileName,
                                    std::span<const Thing> things) {
  const auto isAmong = [&](const Thing& thing, Role /*role*/) {
    return std::ranges::find(things, thing) != things.end();
  };
  return listIn(model, fileName, isAmong, things);
}

Redirected redirect(const Model& model, std::string_view fileName, const Renames& renames,
                    Reach reach) {
  return inFile(model.name(), [&] {
    if (const auto* file = dynamic_cast<const byml::BymlModel*>(&model))
      return redirectByml(*file, fileName, renames, reach);
    if (const auto* database = dynamic_cast<const xlink::DatabaseModel*>(&model))
      return redirectDatabase(*database, renames, reach);
    if (const auto* archive = dynamic_cast<const ArchiveModel*>(&model))
      return redirectArchive(*archive, renames, reach);
    return Redirected{model.shared_from_this()};
  });
}

Redirected renameMember(const Model& archive, const std::string& from, const std::string& to) {
  const std::string name =
      inFile(archive.name(), [&] { return ArchiveModel::of(archive).sarc().member(from).name; });
  return redirect(archive, archive.name(), {{{Kind::File, name}, to}});
}

}  // namespace lw::references
