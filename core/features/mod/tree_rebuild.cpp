#include <algorithm>

#include "base/format.h"
#include "features/mod/mod.h"
#include "features/mod/mod_output.h"
#include "features/mod/tree.h"
#include "project/target.h"

namespace lw {
namespace {

Listing listTree(Vfs& vfs, const std::string& tree) {
  Listing files;
  for (const std::string& path : vfs.walk(tree)) files[path] = inFolder(tree, path);
  if (files.contains(std::string(kSourceManifest))) {
    throw InvalidFile(tree, Error("this is a mod's source, and not an unpacked folder; build it "
                                  "with 'xlink build'"));
  }
  return files;
}

Problems rebuildArchive(Project& project, const std::string& tree, const std::string& base,
                        const std::string& output, const Edition& edition) {
  const Recipe recipe = {.members = listTree(project.vfs(), tree)};
  if (recipe.members.empty()) throw InvalidFile(tree, Error("this folder is empty"));
  File file = project.read({base});
  Problems problems;
  std::optional<Bytes> bare = buildFile(project.catalogue(), {true, OnMismatch::Fail, edition},
                                        file.name, recipe, file.bare, problems);
  if (!bare) throw InvalidFile(std::move(problems));
  file.bare = std::move(*bare);
  Document document = project.open(std::move(file), {Wish::Archives::Themselves});
  Transaction transaction(project);
  transaction.save(document, {output, Output::Form::Binary});
  transaction.commit();
  return problems;
}

class FolderRebuild {
 public:
  FolderRebuild(Project& project, const std::string& tree, const std::string& base)
      : project_(project),
        vfs_(project.vfs()),
        tree_(vfs_, {tree}, Mount::Role::Mod),
        base_(vfs_, {base}, Mount::Role::Game),
        recipes_(findRecipes(project.catalogue(), listTree(vfs_, tree), originals())) {}

  Problems writeTo(const std::string& output, Edition edition) {
    requireRightBase(edition);
    for (const Edition& known :
         {project_.editionOf(base_), project_.editionOf(tree_),
          placeOf(vfs_.host().resolve(output) + "/Pack/").value_or(Place()).edition}) {
      if (edition.game == nullptr) edition.game = known.game;
      if (edition.platform == nullptr) edition.platform = known.platform;
    }
    const BuildRules rules = {true, OnMismatch::Fail, edition, examplesFrom(project_, base_)};
    ModOutput out(project_, output, std::vector{tree_.name()});
    if (out.isZip())
      throw InvalidFile(output, Error("a zip holds a whole mod; make one with 'xlink build'"));

    Problems problems;
    Problems late = out.write([&] {
      size_t done = 0;
      for (const auto& [name, recipe] : recipes_) {
        project_.report("Building", done++, recipes_.size());
        collect(problems, recipe.shownPath(),
                [&] { add(out, output, rules, name, recipe, problems); });
      }
      problems = requireNoErrors(std::move(problems));
    });
    append(problems, std::move(late));
    return problems;
  }

 private:
  std::optional<std::string> gamePathOf(const std::string& name) const {
    const std::string path = inFolder(tree_.name(), name);
    for (const Mount::Root& root : tree_.roots()) {
      if (const auto below = pathBelow(root.folder, path)) return root.prefix + std::string(*below);
    }
    return std::nullopt;
  }

  // Under the same path, or else at the same place in the game.
  std::optional<std::string> locate(const std::string& name) const {
    if (std::string same = inFolder(base_.name(), name); vfs_.isFile(same)) return same;
    const std::optional<std::string> gamePath = gamePathOf(name);
    return gamePath && !gamePath->empty() ? base_.locate(*gamePath) : std::nullopt;
  }

  Originals originals() const {
    return {[this](const std::string& name) { return locate(name).has_value(); },
            [this](const std::string& name) { return vfs_.isFolder(inFolder(base_.name(), name)); },
            [this](const std::string& name) {
              return project_.catalogue().ofBinary(vfs_.peek(*locate(name)));
            }};
  }

  // A base that is a level off would have every file built as a new one.
  void requireRightBase(const Edition& given) const {
    const auto isKnown = [&](const auto& one) { return locate(one.first).has_value(); };
    if (recipes_.empty() || std::ranges::any_of(recipes_, isKnown)) return;
    const std::string& base = base_.name();
    std::vector<std::string> near = {folderOf(vfs_.host().resolve(base))};
    const std::vector<Host::Entry> entries = vfs_.list(base);
    for (const auto& [name, isFolder] : entries) {
      if (isFolder) near.push_back(inFolder(base, name));
    }
    const std::string treeTop = vfs_.host().resolve(tree_.name());
    for (const std::string& folder : near) {
      const auto isThere = [&](const auto& one) {
        return vfs_.isFile(inFolder(folder, one.first));
      };
      if (vfs_.host().resolve(folder) == treeTop || std::ranges::none_of(recipes_, isThere))
        continue;
      throw InvalidFile(base,
                        Error(lw::format("this has none of the tree's files, but {} has; give "
                                         "that as the base",
                                         printable(folder))));
    }
    const bool sharesFolder = std::ranges::any_of(recipes_, [&](const auto& one) {
      const std::string path = gamePathOf(one.first).value_or("");
      return path.find('/') == std::string::npos || base_.hasFolder(path.substr(0, path.find('/')));
    });
    if (entries.empty() || sharesFolder || given.game != nullptr ||
        project_.editionOf(base_).game != nullptr)
      return;
    throw InvalidFile(base, Error("this has none of the tree's files or folders; give the folder "
                                  "that was unpacked, or --game to build every file as new"));
  }

  void add(ModOutput& out, const std::string& output, const BuildRules& rules,
           const std::string& name, const Recipe& recipe, Problems& problems) const {
    if (base_.gamePathOf(inFolder(output, name))) {
      throw InvalidFile(output, Error("this is in the base, which is never written; give an output "
                                      "in a mod's folder"));
    }
    const std::optional<std::string> path = locate(name);
    const std::optional<std::string> gamePath = gamePathOf(name);
    if (!path && gamePath) requireFitsGame(base_, *gamePath, recipe);
    if (path) vfs_.lookAbove(*path);
    const std::optional<Bytes> original = path ? std::optional(vfs_.read(*path)) : std::nullopt;
    const std::optional<Bytes> bytes =
        buildFile(project_.catalogue(), rules, name, recipe, original, problems);
    if (bytes && bytes == original) out.omit(name, *path);
    if (bytes && bytes != original) out.add(name, *bytes, original);
  }

  Project& project_;
  Vfs& vfs_;
  Mount tree_;
  Mount base_;
  std::map<std::string, Recipe> recipes_;
};

}  // namespace

Problems rebuildTree(Project& project, const std::string& tree, const std::string& base,
                     const std::string& output, Edition edition) {
  if (output.empty() || output == "-")
    throw UsageError("the input is a folder, so give an output with -o");
  project.vfs().lookAbove(inFolder(tree, "any"));
  if (!project.vfs().isFolder(base)) return rebuildArchive(project, tree, base, output, edition);
  if (project.game() == nullptr) project.setGame({base}, true);
  return FolderRebuild(project, tree, base).writeTo(output, edition);
}

}  // namespace lw
