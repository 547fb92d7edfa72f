#include "features/rename/rename.h"

#include <algorithm>

#include "base/format.h"
#include "features/rename/form_writer.h"
#include "features/rename/scope.h"
#include "features/sizes/size_update.h"

namespace lw {

Renamed renameInMod(Project& project, const std::string& folder, const std::string& from,
                    const std::string& to) {
  project.requireGame();
  Transaction(project).requireWritable(inFolder(folder, kSourceManifest));
  Vfs& vfs = project.vfs();
  const ModView view(project, folder);
  const RenameScope scope = scopeOfRename(project, view, from, to);
  FormWriter writer(project, view.rules(), scope.renames);

  // A mod with its own size table is loaded as it is, and a new name needs an entry there.
  const std::optional<std::string>& table = view.mod().sizeTable;
  std::optional<SizeUpdate> sizes;
  if (table && !hasTextName(*table)) sizes.emplace(*table, vfs.read(*table), vfs.dictionaries());

  Renamed report = {.warnings = scope.warnings};
  bool addsPatches = false;
  size_t done = 0;
  for (const ModView::Entry& entry : scope.files) {
    project.report("Renaming", done++, scope.files.size());
    const Binary file = view.open(entry);
    if (!file.model) continue;
    references::Redirected result = redirect(*file.model, entry.gamePath, scope.renames);
    append(report.warnings, std::move(result.warnings));
    if (result.changes.empty()) continue;
    for (Change& change : result.changes) {
      change.file = entry.gamePath + (change.file.empty() ? "" : "//" + change.file);
      report.changes.push_back(std::move(change));
    }
    if (entry.recipe == nullptr) {
      writer.addPatch(view.pathFor(entry.gamePath), *file.model, *result.model);
      addsPatches = true;
      continue;
    }
    const std::optional<Bytes> original = view.originalOf(entry.gamePath);
    writer.mend(entry.gamePath, *entry.recipe, original);
    if (sizes && entry.recipe->onlyCopy() != nullptr) {
      const Bytes bare = result.model->build({file.model, {}, {}, entry.gamePath});
      sizes->add(placeInMod(entry.gamePath, view.rules().edition),
                 vfs.wrap(entry.gamePath, file.layers, bare), original);
    }
  }
  if (sizes && sizes->changed()) writer.write(*table, sizes->save());

  const bool wasFinished = std::ranges::all_of(view.ownFiles(), [](const ModView::Entry& entry) {
    return entry.recipe->onlyCopy() != nullptr;
  });
  const bool lacksEntry = !sizes && scope.renames.begin()->first.kind == references::Kind::File;
  if (wasFinished && !view.ownFiles().empty() && (addsPatches || lacksEntry)) {
    report.warnings.push_back(
        {Severity::Warning, folder,
         lw::format("this mod now {}; finish it with 'xlink build'",
                    addsPatches ? "has patches, which a game does not read"
                                : "has a name that the game's size table lacks")});
  }
  writer.commit(report);
  return report;
}

}  // namespace lw
