#include "features/versions.h"

#include <algorithm>

#include "base/advice.h"
#include "base/format.h"
#include "formats/sarc/sarc.h"
#include "game/names.h"
#include "project/destination.h"
#include "project/file_merge.h"

namespace lw {
namespace {

// The members in which two bare archives differ, but for the one that `apart` starts with.
std::vector<std::string> otherDifferences(const Catalogue& catalogue, ByteView one, ByteView other,
                                          const archive::MemberPath& apart) {
  const archive::Sarc before(one);
  const archive::Sarc after(other);
  std::vector<std::string> names;
  for (const archive::Sarc::Member& member : before.members()) {
    if (after.find(member.name) == nullptr) names.push_back(member.name);
  }
  for (const archive::Sarc::Member& member : after.members()) {
    const archive::Sarc::Member* was = before.find(member.name);
    const bool isApart = apart.size() == 1 && member.name == apart.front();
    if (!isApart && (was == nullptr || !sameMeaning(catalogue, was->content, member.content)))
      names.push_back(member.name);
  }
  return names;
}

const archive::Layer* outerArchive(const File& file) {
  const auto found =
      std::ranges::find(file.layers, archive::LayerKind::Sarc, &archive::Layer::kind);
  return found != file.layers.end() ? &*found : nullptr;
}

class VersionOpener {
 public:
  VersionOpener(Project& project, Wish wish, OnMismatch onMismatch)
      : project_(project),
        catalogue_(project.catalogue()),
        wish_(std::move(wish)),
        onMismatch_(onMismatch) {}

  Versions open(File original, std::vector<File> files) {
    for (const File& file : files) requireComparable(original, file);
    if (archive::isArchive(original.bare) &&
        (wish_.archives == Wish::Archives::Themselves || needsWholeArchive(original, files))) {
      for (File& file : files) file = asArchive(original, std::move(file));
      wish_.archives = Wish::Archives::Themselves;
    }
    for (const File& file : files) {
      const Format* format = catalogue_.identify(file).format;
      if (wish_.kind.empty() && format != nullptr && format->naming().isSingular)
        wish_.kind = inFile(file.name, [&] { return format->kindOf(file.bare); });
    }
    // Git gives an empty file as the original of one that both sides have added.
    if (original.bare.empty() && !files.empty() && !files.front().bare.empty()) {
      const Document first = checked(project_.open(files.front(), wish_));
      const ModelPtr empty = first.model()->emptied();
      result_.documents.emplace_back(empty ? empty : first.model(), original.path, first.intent());
    } else {
      result_.documents.push_back(checked(project_.open(std::move(original), wish_)));
    }
    for (File& file : files) {
      Document version = versionOf(result_.documents.front(), std::move(file));
      result_.documents.push_back(std::move(version));
    }
    return std::move(result_);
  }

 private:
  Document checked(Document document) {
    append(result_.warnings,
           requireNoErrors(document.opened()->check(document.target(), Scrutiny::Errors)));
    return document;
  }

  void requireComparable(const File& original, const File& file) const {
    const std::optional<uint32_t> own = versionInName(original.name);
    const std::optional<uint32_t> theirs = versionInName(file.name);
    const bool isPatch = catalogue_.identify(file).form == Identity::Form::Patch;
    const bool isMerge = !wish_.output.empty();
    if (isMerge && !isPatch && own && theirs && own != theirs) {
      throw InvalidFile(
          file.name,
          Error(lw::format("this is for version {} of the game and the original for {}, so the "
                           "differences between those would count as the mod's; make a patch "
                           "against its own original with {}, and merge that",
                           *theirs, *own, advice("'xlink diff'", "“Download as patch”"))));
    }
    const archive::Layer* pack = outerArchive(original);
    const archive::Layer* theirPack = outerArchive(file);
    const bool writesArchive = catalogue_.ofName(wish_.output) == &catalogue_.archives() &&
                               project_.vfs().parse(wish_.output).members.empty();
    if (pack == nullptr || theirPack == nullptr || !writesArchive) return;
    const std::vector<std::string> others =
        otherDifferences(catalogue_, pack->original, theirPack->original, {pack->member});
    if (others.empty()) return;
    throw InvalidFile(file.name,
                      Error(lw::format("its archive also differs in {}, which the result would "
                                       "lack; leave out the names after //, to merge the archives "
                                       "whole",
                                       joined(others, 3))));
  }

  bool needsWholeArchive(const File& original, std::span<const File> files) const {
    const Format* named = catalogue_.ofName(withoutTextEnding(wish_.output));
    if (hasTextName(wish_.output) || (named != nullptr && named->naming().isSingular)) return false;
    const std::vector<archive::MemberPath> databases =
        inFile(original.name, [&] { return project_.databasesIn(original.bare); });
    return std::ranges::any_of(files, [&](const File& file) {
      if (!archive::isArchive(file.bare))
        return catalogue_.identify(file).format == &catalogue_.archives();
      return databases.size() != 1 || inFile(file.name, [&] {
               return !otherDifferences(catalogue_, original.bare, file.bare, databases[0]).empty();
             });
    });
  }

  // A version of an archive's database becomes a version of the archive.
  File asArchive(const File& original, File file) {
    const Format* format = catalogue_.identify(file).format;
    if (format == &catalogue_.archives()) return file;
    Wish wish = wish_;
    wish.archives = Wish::Archives::Database;
    if (format != nullptr) {
      std::string kind = inFile(file.name, [&] { return format->kindOf(file.bare); });
      if (!kind.empty()) wish.kind = std::move(kind);
    }
    const std::string name = file.name;
    const Document database = checked(project_.open(original, wish));
    Bytes bare = versionOf(database, std::move(file)).model()->build(database.target());
    const auto inside = database.layers().subspan(original.layers.size());
    return {name, {}, {}, project_.vfs().wrap(name, inside, std::move(bare))};
  }

  Document versionOf(const Document& original, File file) {
    const Format& format = original.format();
    if (catalogue_.identify(file, &format).form == Identity::Form::Patch) {
      const std::string name = file.name;
      Edited edited =
          original.model()->apply(catalogue_.readText(std::move(file), "a patch"), onMismatch_);
      append(result_.warnings, std::move(edited.warnings));
      return {std::move(edited.model), {name}, original.intent()};
    }
    const Intent& intent = original.intent();
    Wish wish = {wish_.archives, &format, original.model()->variant(original.target()).kind};
    wish.base = intent.base;
    wish.edition = intent.target.edition;
    wish.output = wish_.output;
    Document version = project_.open(std::move(file), wish);
    requireSameKind(*original.model(), *version.opened());
    return checked(std::move(version));
  }

  Project& project_;
  const Catalogue& catalogue_;
  Wish wish_;
  OnMismatch onMismatch_;
  Versions result_;
};

}  // namespace

Versions openVersions(Project& project, Source original, std::vector<Source> versions, Wish wish,
                      OnMismatch onMismatch) {
  File first = project.read(std::move(original));
  std::vector<File> files;
  files.reserve(versions.size());
  for (Source& source : versions) files.push_back(project.read(std::move(source)));
  return VersionOpener(project, std::move(wish), onMismatch)
      .open(std::move(first), std::move(files));
}

void requireSameKind(const Model& model, const Model& other) {
  const std::string own = model.variant({}).kind;
  const std::string theirs = other.variant({}).kind;
  if (own == theirs) return;
  throw InvalidFile(other.name(),
                    Error(lw::format("this is {}, but the other file is {}", theirs, own)));
}

MergedFile mergeVersions(const ModelPtr& original, const std::vector<ModelPtr>& mods,
                         const Settlement& settlement) {
  for (const ModelPtr& mod : mods) requireSameKind(*original, *mod);
  const std::unique_ptr<Merging> merging = original->merge(mods);
  MergedFile merged = {{merging->changes(), merging->conflicts()}};
  Combination& combination = merged.combination;
  std::vector<size_t> sides;
  for (const Conflict& conflict : combination.conflicts) {
    const std::optional<size_t> side = settlement.sideOf(conflict, sides.size());
    combination.isSettled &= side.has_value();
    sides.push_back(side.value_or(0));
  }
  if (!combination.isSettled) return merged;
  collect(combination.problems, original->name(), [&] {
    Edited edited = merging->combine(sides);
    combination.problems = std::move(edited.warnings);
    merged.model = std::move(edited.model);
  });
  return merged;
}

}  // namespace lw
