#include "features/clone/source_draft.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "features/mod/mod_layout.h"
#include "game/names.h"
#include "project/archive/archive_patch.h"
#include "project/delta.h"
#include "project/file_merge.h"

namespace lw::cloning {
namespace {

bool isEmpty(const Recipe& recipe) {
  return recipe.copies.empty() && recipe.texts.empty() && recipe.patches.empty() &&
         recipe.members.empty();
}

// A folder may have been prepared with notes, or for git.
bool holdsMod(Vfs& vfs, const std::string& folder) {
  if (!vfs.isFolder(folder)) return false;
  return std::ranges::any_of(Mount(vfs, {folder}, Mount::Role::Mod).files(), [](const auto& file) {
    const size_t slash = file.first.find('/');
    return slash != std::string::npos && isTopFolder(file.first.substr(0, slash)) &&
           !isLitter(file.first);
  });
}

}  // namespace

SourceDraft::SourceDraft(Project& project, const std::string& folder)
    : project_(&project),
      rules_{false, OnMismatch::Fail, project.gameEdition(),
             examplesFrom(project, project.requireGame())},
      transaction_(project) {
  Vfs& vfs = project.vfs();
  if (folder.empty() || folder == "-" || hasEnding(folder, ".zip") || vfs.isFile(folder))
    throw UsageError("a clone is written as a mod's source, so the output must be a folder");
  const ModLayout layout(project, folder);
  root_ = folderOf(inFolder(folder, layout.pathOf("any")));
  transaction_.requireWritable(pathOf("Pack/any"));
  if (!holdsMod(vfs, folder)) {
    const std::string manifest = inFolder(folder, kSourceManifest);
    if (!layout.isRoot() && !vfs.isFile(manifest))
      write(manifest, printManifest(std::string(fileNameOf(vfs.host().resolve(folder)))));
    return;
  }
  Mod mod(project, folder);
  for (const Mount::Root& root : mod.mount.roots()) {
    if (root.option.empty() && root.prefix.empty()) root_ = root.folder;
  }
  for (auto& [path, recipe] : mod.parts.front().files) {
    const std::string newest = currentName(*project.game(), path);
    const std::string current = versionInName(newest) != versionInName(path) ? newest : path;
    if (recipes_.contains(current) && versionInName(path) > versionInName(current)) continue;
    recipes_[current] = std::move(recipe);
    namesInSource_[current] = path;
  }
}

std::vector<std::string> SourceDraft::changedFiles() const {
  std::vector<std::string> paths;
  paths.reserve(recipes_.size());
  for (const auto& [path, recipe] : recipes_) paths.push_back(path);
  return paths;
}

std::vector<std::string> SourceDraft::filesIn(const std::string& folder) const {
  std::set<std::string> all;
  for (const std::string& name : project_->game()->namesIn(folder))
    all.insert(inFolder(folder, name));
  for (const auto& [path, recipe] : recipes_) {
    if (folderOf(path) == folder) all.insert(path);
  }
  std::vector<std::string> paths;
  for (const std::string& path : all) {
    const bool isLoaded =
        compressionOfName(path) == Compression::Zstd && !isLitter(path) &&
        versionInName(currentName(*project_->game(), path)) == versionInName(path);
    if (isLoaded) paths.push_back(path);
  }
  return paths;
}

std::optional<std::string> SourceDraft::findFile(std::string_view start) const {
  for (std::string& path : filesIn(folderOf(start))) {
    if (path.starts_with(start)) return std::move(path);
  }
  return std::nullopt;
}

SourceDraft::Subject SourceDraft::subjectOf(const std::string& gamePath) const {
  Subject subject = {gamePath, pathOf(gamePath)};
  // Bare, so that what is made of it is not compressed for nothing.
  if (const std::optional<std::string> path = project_->game()->locate(gamePath))
    subject.original = project_->vfs().open({*path}).bare;
  if (!changes(gamePath)) return subject;
  const std::string& name = namesInSource_.at(gamePath);
  subject.path = pathOf(name);
  subject.recipe = recipes_.at(gamePath);
  if (!subject.recipe.copies.empty() || !subject.recipe.texts.empty())
    requireFitsGame(*project_->game(), name, subject.recipe);
  return subject;
}

std::optional<Bytes> SourceDraft::build(const Subject& subject) const {
  if (isEmpty(subject.recipe)) return subject.original;
  Problems problems;
  std::optional<Bytes> stored = buildFile(project_->catalogue(), rules_, subject.name,
                                          subject.recipe, subject.original, problems);
  requireNoErrors(std::move(problems));
  return stored;
}

std::optional<Bytes> SourceDraft::read(const std::string& gamePath) {
  if (!changes(gamePath)) return subjectOf(gamePath).original;
  if (!built_.contains(gamePath)) built_.emplace(gamePath, build(subjectOf(gamePath)));
  return built_.at(gamePath);
}

ModelPtr SourceDraft::open(const std::string& gamePath) {
  const std::optional<Bytes> stored = read(gamePath);
  if (!stored) throw InvalidFile(gamePath, Error("the game has no such file"));
  return open(gamePath, *stored);
}

ModelPtr SourceDraft::open(const std::string& name, ByteView stored) const {
  const Catalogue& catalogue = project_->catalogue();
  File file = project_->vfs().unwrap(name, Bytes(stored));
  const Format* format = catalogue.ofName(name);
  if (format == nullptr) throw InvalidFile(name, Error("Linkwright cannot open such a file"));
  return catalogue.read(file, *format);
}

void SourceDraft::amend(const std::string& gamePath, const Steps& steps) {
  if (!steps.list.empty()) amend(subjectOf(gamePath), steps);
}

void SourceDraft::amend(const Subject& subject, const Steps& steps) {
  const Catalogue& catalogue = project_->catalogue();
  const Recipe& recipe = subject.recipe;
  const auto apply = [&](ByteView stored, const TextFile& patch) {
    Problems warnings;
    return patched(catalogue, subject.name, stored, patch, OnMismatch::Fail, warnings);
  };
  const TextFile patch = {subject.path + patchEndingOf(*catalogue.ofName(subject.name)),
                          printPatch(steps)};
  const Bytes wanted = apply(build(subject).value(), patch);
  if (isEmpty(recipe)) {
    write(patch.name, patch.text);
    return;
  }
  if (const std::string* copy = recipe.onlyCopy()) {
    write(*copy, wanted);
    return;
  }

  TextFile file = project_->readText({recipe.shownPath()}, "this file");
  Bytes result;
  Problems problems;
  const bool isDone = collect(problems, file.name, [&] {
    if (recipe.texts.empty()) {
      file.text = withSteps(file.text, steps);
      result = apply(subject.original.value(), file);
    } else {
      file.text = amendedText(subject, file, wanted);
      result = built(catalogue, file, subject.original, {nullptr, {}, rules_.edition, subject.name},
                     problems);
    }
  });
  if (!isDone || !sameMeaning(catalogue, result, wanted)) {
    throw InvalidFile(file.name, Error("the clone cannot be added to this file as it is laid out; "
                                       "clone into another folder, and merge the two"));
  }
  write(file.name, file.text);
}

std::string SourceDraft::amendedText(const Subject& subject, const TextFile& text,
                                     ByteView wanted) const {
  const ModelPtr result = open(subject.name, wanted);
  Target target = {nullptr, {}, rules_.edition, subject.name};
  if (subject.original) target = {open(subject.name, *subject.original), {}, {}, subject.name};
  const ModelPtr written = result->format().parse(text, target);
  const std::unique_ptr<Editor> editor = written->edit(target);
  editor->assign(*result);
  return editor->text(false);
}

void SourceDraft::amendMembers(const std::string& gamePath,
                               const std::map<std::string, Steps>& members) {
  if (members.empty()) return;
  const Catalogue& catalogue = project_->catalogue();
  Subject archive = subjectOf(gamePath);
  if (const std::string* copy = archive.recipe.onlyCopy()) {
    std::vector<MemberStep> steps;
    steps.reserve(members.size());
    for (const auto& [member, own] : members)
      steps.push_back({MemberStep::Kind::Patch, member, "", printPatch(own)});
    Problems warnings;
    write(*copy, patched(catalogue, gamePath, read(gamePath).value(),
                         {*copy, printArchivePatch(steps)}, OnMismatch::Fail, warnings));
    return;
  }

  // The files of an archive's folder lie over what its patch makes of it.
  const Listing listed = std::exchange(archive.recipe.members, {});
  const std::optional<Bytes> stored = build(archive);
  const std::map<std::string, Bytes> start =
      stored ? ArchiveModel::of(*open(gamePath, *stored)).members()
             : std::map<std::string, Bytes>();
  std::map<std::string, Recipe> recipes = findRecipes(catalogue, listed, {});
  for (const auto& [member, steps] : members) {
    const std::string file = escapeMemberName(member);
    Subject subject = {member, inFolder(archive.path, file), recipes[file]};
    if (start.contains(member)) subject.original = start.at(member);
    amend(subject, steps);
  }
}

SourceWriter SourceDraft::writer() {
  return {*project_, [this](const std::string& path, ByteView bytes) { write(path, bytes); }};
}

void SourceDraft::write(const std::string& path, ByteView bytes) {
  transaction_.requireWritable(path);
  written_.push_back({path, !project_->vfs().isFile(path)});
  transaction_.write(path, bytes);
}

std::vector<SourceDraft::Written> SourceDraft::commit() {
  transaction_.commit();
  std::ranges::sort(written_, {}, &Written::path);
  return std::move(written_);
}

}  // namespace lw::cloning
