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

Bytes mergeTwo(Session& session, const std::string& name, std::optional<ByteView> original,
               ByteView main, ByteView option, bool optionWins) {
  const FileMerge merge(session.project.catalogue(), name, original, {{0, main}, {1, option}});
  std::vector<size_t> sides;
  for (const Conflict& conflict : merge.conflicts())
    sides.push_back(preferredSide(conflict, optionWins));
  Problems ignored;
  return merge.combine(sides, ignored).value();
}

struct OptionFile {
  std::string name;
  std::optional<Bytes> original;
  Bytes main;
  Bytes option;
};
LW_FIELDS(OptionFile, name, original, main, option)

// An option's file, with the changes that lead from `original` to `main`. Its own overrule them.
Json followMain(Session& session, const OptionFile& files) {
  return bytesToJson(mergeTwo(session, files.name, files.original, files.main, files.option, true));
}

// What an option's file would be without its own changes. That is the main part's, less those of
// its changes to the game's `original` that the option's file lacks, since a build adds them.
Json beneathOption(Session& session, const OptionFile& files) {
  const auto& [name, original, main, option] = files;
  const Bytes whole = mergeTwo(session, name, original, main, option, true);
  if (sameMeaning(session.project.catalogue(), whole, option)) return bytesToJson(main);
  return bytesToJson(mergeTwo(session, name, whole, main, option, false));
}

}  // namespace

void addMergingRequests(Table& table) {
  table.add("mergeFiles", mergeFiles);
  table.add("followMain", followMain);
  table.add("beneathOption", beneathOption);
}

}  // namespace lw::api
