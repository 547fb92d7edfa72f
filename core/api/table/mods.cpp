// What a script asks about a whole mod.

#include <algorithm>

#include "api/json/cloning.h"
#include "api/table/table.h"
#include "base/index_of.h"
#include "features/audit/check_mod.h"
#include "features/mod/earlier_source.h"

namespace lw {

LW_FIELDS(CloneOrder, donor, name, output, ownEffects, ownSounds)
LW_FIELDS(TypedText, path, option, members, before, text)

}  // namespace lw

namespace lw::api {
namespace {

struct InMod {
  std::string mod;   // which need not exist
  std::string path;  // a game path
};
LW_FIELDS(InMod, mod, path)

// Where a mod has a file, or else should have it.
std::string findPlaceInMod(Session& session, const InMod& request) {
  Project& project = session.project;
  const Place fresh = placeInMod(request.path, project.gameEdition());
  const auto placeOfFolder = [&](const std::string& folder) {
    return placeOf(project.vfs().host().resolve(folder) + "/");
  };
  if (project.vfs().isFolder(request.mod)) {
    const Mount mod(project.vfs(), {request.mod}, Mount::Role::Mod);
    if (std::optional<std::string> found = mod.locate(request.path)) return *found;
    for (const Mount::Root& root : mod.roots()) {
      const bool isDlc = root.prefix.starts_with(kDlcPrefix);
      if (!root.option.empty() || isDlc != fresh.dlc || !request.path.starts_with(root.prefix))
        continue;
      // A folder without a root folder in it is taken for one, even if it is empty.
      const bool isReal = placeOfFolder(root.folder) ||
                          std::ranges::any_of(project.vfs().list(root.folder), [](const auto& one) {
                            return one.isFolder && isTopFolder(one.name);
                          });
      if (isReal) return inFolder(root.folder, request.path.substr(root.prefix.size()));
    }
  }
  const std::optional<Place> named = placeOfFolder(request.mod);
  if (named && named->path.empty() && named->dlc == fresh.dlc)
    return inFolder(request.mod, fresh.path);
  return inFolder(request.mod, fresh.root + fresh.path);
}

struct Fixing {
  std::string mod;
  Json findings;  // as `check` gave them
};
LW_FIELDS(Fixing, mod, findings)

// Gives how many were mended.
size_t applyFixes(Session& session, const Fixing& request) {
  constexpr auto kKinds = std::to_array<std::string_view>({"move", "edit", "sort", "resize"});
  audit::Findings findings;
  for (const Json& given : request.findings) {
    if (!given.contains("fix")) continue;
    audit::Fix fix;
    for (const Json& change : given.at("fix").at("changes")) {
      const std::string word = change.at("kind").get<std::string>();
      const size_t kind = indexOf(std::span<const std::string_view>(kKinds), word);
      if (kind == kKinds.size()) throw UsageError("there is no such kind of fix");
      fix.mends.push_back({static_cast<audit::Mend::Kind>(kind),
                           change.at("file").get<std::string>(),
                           change.value("to", change.value("step", ""))});
    }
    findings.emplace_back().fix = std::move(fix);
    findings.back().option = given.value("option", "");
  }
  session.project.requireGame();
  session.params.forget();
  return audit::fixMod(session.project, request.mod, std::move(findings)).size();
}

struct SourceOrder {
  std::string mod;
  std::string output;
  std::string earlier;
  std::vector<TypedText> typed;
};
LW_FIELDS(SourceOrder, mod, output, earlier, typed)

Json writeModSource(Session& session, const SourceOrder& request) {
  session.params.forget();
  return toJson(writeSourceAgain(session.project, request.mod, request.output, request.earlier,
                                 request.typed));
}

}  // namespace

void addModRequests(Table& table) {
  table.add("placeInMod", findPlaceInMod);
  table.add("applyFixes", applyFixes);
  table.add("writeSource", writeModSource);
  table.add("clone", clone, [](const Cloned& cloned) { return toJson(cloned); });
}

}  // namespace lw::api
