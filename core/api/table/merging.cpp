// Merging versions of one file, of any format, that are given as they are stored. They keep
// nothing.

#include "api/table/table.h"
#include "features/saving.h"
#include "features/versions.h"
#include "project/file_merge.h"

namespace lw::api {
namespace {

struct FilesToMerge {
  Source original;
  std::vector<Source> mods;
  std::string kind;  // of the database in an archive that a text is for, if that does not say
  Settlement settlement;
};
LW_FIELDS(FilesToMerge, original, mods, kind, settlement)

Json mergeFiles(Session& session, FilesToMerge request) {
  Project& project = session.project;
  std::vector<std::string> names;
  names.reserve(request.mods.size());
  for (const Source& mod : request.mods) names.push_back(mod.path);
  Wish wish = {.archives = Wish::Archives::Themselves,
               .kind = request.kind,
               .output = request.original.path};
  Versions versions =
      lw::openVersions(project, std::move(request.original), std::move(request.mods),
                       std::move(wish), request.settlement.onMismatch());
  const Document& original = versions.documents.front();
  std::vector<ModelPtr> mods;
  for (const Document& mod : std::span(versions.documents).subspan(1)) mods.push_back(mod.model());

  MergedFile merged = mergeVersions(original.model(), mods, request.settlement);
  Combination& outcome = merged.combination;
  append(outcome.problems, std::move(versions.warnings));
  append(outcome.problems, countRemovals(outcome.changes, names));
  Json reply = toJson(outcome, merged.model != nullptr);
  if (merged.model) {
    Document result(merged.model, original.path(), original.intent());
    reply["bytes"] = bytesToJson(saveAs(project, result, SaveKind::Original));
  }
  return reply;
}

struct OptionFile {
  std::string name;
  std::optional<Bytes> game;
  Bytes main;
  Bytes option;
};
LW_FIELDS(OptionFile, name, game, main, option)

// What an option's file would be without its own changes. That is the main part's, less those of
// the main part's changes that the option's file lacks, since a build adds them to it.
Json beneathOption(Session& session, const OptionFile& files) {
  const Catalogue& catalogue = session.project.catalogue();
  const auto mergeBoth = [&](std::optional<ByteView> original, bool optionWins) {
    const FileMerge merge(catalogue, files.name, original, {{0, files.main}, {1, files.option}});
    std::vector<size_t> sides;
    for (const Conflict& conflict : merge.conflicts())
      sides.push_back(preferredSide(conflict, optionWins));
    Problems ignored;
    return merge.combine(sides, ignored).value();
  };
  const Bytes whole = mergeBoth(files.game, true);
  if (sameMeaning(catalogue, whole, files.option)) return bytesToJson(files.main);
  return bytesToJson(mergeBoth(whole, false));
}

}  // namespace

void addMergingRequests(Table& table) {
  table.add("mergeFiles", mergeFiles);
  table.add("beneathOption", beneathOption);
}

}  // namespace lw::api
