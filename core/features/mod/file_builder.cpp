#include "features/mod/file_builder.h"

#include <algorithm>

#include "base/format.h"
#include "base/unpack_limits.h"
#include "game/names.h"
#include "project/archive/archive_patch.h"
#include "project/delta.h"
#include "project/destination.h"

namespace lw {
namespace {

// What people write for each other.
bool isNote(std::string_view name) { return hasEnding(name, ".txt") || hasEnding(name, ".md"); }

class FileBuilder {
 public:
  FileBuilder(const Catalogue& catalogue, const BuildRules& rules, Problems& problems)
      : catalogue_(catalogue), vfs_(catalogue.vfs()), rules_(rules), problems_(problems) {}

  std::optional<Bytes> build(const std::string& name, const Recipe& recipe,
                             std::optional<ByteView> original, const ArchiveModel* parent) {
    std::optional<Bytes> bytes;
    const size_t before = problems_.size();
    collect(problems_, recipe.shownPath(), [&] { bytes = make(name, recipe, original, parent); });
    const bool failed = std::ranges::any_of(std::span(problems_).subspan(before), [](auto& one) {
      return one.severity == Severity::Error;
    });
    return failed ? std::nullopt : bytes;
  }

 private:
  Bytes make(const std::string& name, const Recipe& recipe, std::optional<ByteView> original,
             const ArchiveModel* parent) {
    requireOneWay(recipe);
    if (const std::string* copy = recipe.onlyCopy()) return vfs_.read(*copy);
    if (!recipe.texts.empty()) {
      TextFile text = readText(recipe.texts[0]);
      if (const Identity is = catalogue_.ofText(text.name, text.text);
          is.form == Identity::Form::Patch)
        throw Error("this is a patch, so its name must end in " + patchEndingOf(*is.format));
      return built(catalogue_, std::move(text), original,
                   original ? Target{.name = name} : targetFor(name, parent), problems_);
    }
    if (!recipe.members.empty() || !original) return makeArchive(name, recipe, original, parent);
    return patched(catalogue_, name, *original, readText(recipe.patches[0]), rules_.onMismatch,
                   problems_);
  }

  static void requireOneWay(const Recipe& recipe) {
    std::vector<std::string> ways = recipe.copies;
    ways.insert(ways.end(), recipe.texts.begin(), recipe.texts.end());
    ways.insert(ways.end(), recipe.patches.begin(), recipe.patches.end());
    if (!recipe.members.empty() && recipe.patches.empty())
      ways.push_back(Recipe{.members = recipe.members}.shownPath());
    if (ways.size() < 2) return;
    throw Error(lw::format("{} and {} stand for the same file; remove one", printable(ways.front()),
                           printable(ways.back())));
  }

  TextFile readText(const std::string& path) const {
    return catalogue_.readText({path, {}, {}, vfs_.read(path)}, "this file");
  }

  Target targetFor(const std::string& name, const ArchiveModel* parent) const {
    Target target = parent != nullptr ? parent->targetFor(name, rules_.edition)
                                      : Target{nullptr, {}, rules_.edition, name};
    const Format* format = catalogue_.ofName(name);
    if (target.examples.empty() && format != nullptr && rules_.findExamples)
      target.examples = rules_.findExamples(name, *format);
    return target;
  }

  // A copy of one of the game's archives is compressed as that is.
  std::vector<archive::Layer> layersOfStart(const Recipe& recipe) const {
    const auto& read = catalogue_.get<ArchiveFormat>().game.file;
    if (recipe.patches.empty() || !read) return {};
    const std::vector<MemberStep> steps = parseArchivePatch(readText(recipe.patches[0]));
    if (steps.empty() || steps[0].kind != MemberStep::Kind::From) return {};
    std::optional<Bytes> stored = read(steps[0].source);
    if (!stored) return {};
    return vfs_.unwrap(steps[0].source, std::move(*stored)).layers;
  }

  File newArchive(const std::string& name, const Recipe& recipe, const ArchiveModel* parent) const {
    const Format& format = catalogue_.archives();
    if (catalogue_.ofName(name) != &format) {
      throw Error(lw::format("this is a patch, but the game has no {}", lw::quoted(name)));
    }
    const Platform* platform = targetFor(name, parent).edition.platform;
    const bool startsFromAnother = !recipe.patches.empty();
    if (platform == nullptr && compressionOfName(name) == Compression::Yaz0 && !startsFromAnother)
      throw Error("the original has no such archive, so give the game and the platform");
    return {
        name,
        {},
        layersFor(catalogue_, name, {format, layersOfStart(recipe), rules_.edition.game}),
        archive::Sarc::create({}, platform != nullptr ? platform->order : ByteOrder::Little, 1)};
  }

  Bytes makeArchive(const std::string& name, const Recipe& recipe, std::optional<ByteView> original,
                    const ArchiveModel* parent) {
    if (depth_ > archive::kMaxLayers) throw Error("archives nest too deep here");
    File file = original ? vfs_.unwrap(name, Bytes(*original)) : newArchive(name, recipe, parent);
    if (!archive::isArchive(file.bare)) {
      throw Error(lw::format("this is a folder, but {} is not an archive", lw::quoted(name)));
    }
    ModelPtr model = catalogue_.read(file, catalogue_.archives());
    if (!recipe.patches.empty()) {
      Edited edited = model->apply(readText(recipe.patches[0]), rules_.onMismatch);
      append(problems_, std::move(edited.warnings));
      model = std::move(edited.model);
    }
    ++depth_;
    const bool isWhole = rules_.foldersAreWhole && recipe.patches.empty();
    const auto members = buildMembers(ArchiveModel::of(*model), recipe, isWhole);
    --depth_;
    const bool isSame =
        original && recipe.patches.empty() && members == ArchiveModel::of(*model).members();
    if (isSame) return Bytes(*original);
    model = ArchiveModel::of(*model).with(members);
    return vfs_.wrap(name, file.layers, Bytes(*model->binary()));
  }

  std::map<std::string, Bytes> buildMembers(const ArchiveModel& start, const Recipe& recipe,
                                            bool isWhole) {
    const MemberPlaces old(catalogue_, start.sarc());
    HashMap<std::string_view, size_t> indexOf;
    for (size_t i = 0; i < old.entries.size(); ++i) indexOf[old.entries[i].path] = i;
    const std::map<std::string, Recipe> recipes = findRecipes(
        catalogue_, recipe.members,
        {[&](const std::string& path) { return indexOf.contains(path); },
         [&](const std::string& path) { return old.names.isFolder(path); },
         [&](const std::string& path) { return old.entries[indexOf.at(path)].format; }});

    std::map<std::string, Bytes> members = start.members();
    size_t unchanged = 0;
    for (const auto& [path, one] : recipes) {
      const auto found = indexOf.find(path);
      const archive::Sarc::Member* was =
          found != indexOf.end() ? &start.sarc().members()[found->second] : nullptr;
      if (was == nullptr && one.onlyCopy() != nullptr && !isFitMember(path, *one.onlyCopy()))
        continue;
      const std::string name = was != nullptr ? was->name : unescapeMemberName(path);
      std::optional<Bytes> bytes =
          build(name, one, was != nullptr ? std::optional(was->content) : std::nullopt, &start);
      unchanged += was != nullptr && one.patches.empty() && bytes == was->content ? 1 : 0;
      if (bytes) members[name] = std::move(*bytes);
    }

    std::vector<std::string> missing;
    for (size_t i = 0; i < old.entries.size(); ++i) {
      if (recipes.contains(old.entries[i].path)) continue;
      missing.push_back(lw::quoted(old.entries[i].path));
      if (isWhole) members.erase(start.sarc().members()[i].name);
    }
    if (!missing.empty() && (isWhole || unchanged > 0)) noteMissing(recipe, missing, isWhole);
    return members;
  }

  bool isFitMember(const std::string& name, const std::string& path) {
    if (!isNote(name) && !hasTextName(name)) return true;
    if (isNote(name)) {
      problems_.push_back({Severity::Warning, path,
                           "this is left out of the archive; if the game does read it, write the "
                           "last dot of its name as %2E"});
    } else {
      problems_.push_back({Severity::Error, path,
                           "nothing is built from this; name it like NAME.bgyml.yml or "
                           "NAME.byml.yml"});
    }
    return false;
  }

  void noteMissing(const Recipe& recipe, std::span<const std::string> missing, bool areRemoved) {
    const bool isOne = missing.size() == 1;
    const std::string lack = isOne ? missing[0] + " is not in this folder"
                                   : lw::format("{} members are not in this folder ({})",
                                                missing.size(), joined(missing, 3));
    problems_.push_back(
        {Severity::Warning, Recipe{.members = recipe.members}.shownPath(),
         areRemoved
             ? lw::format("{}, so {} removed from the archive", lack, isOne ? "it is" : "they are")
             : lw::format("{}, and {} as in the game; to remove a member, say so in the archive's "
                          "patch",
                          lack, isOne ? "stays" : "stay")});
  }

  const Catalogue& catalogue_;
  Vfs& vfs_;
  const BuildRules& rules_;
  Problems& problems_;
  size_t depth_ = 0;
};

}  // namespace

std::optional<Bytes> buildFile(const Catalogue& catalogue, const BuildRules& rules,
                               const std::string& name, const Recipe& recipe,
                               std::optional<ByteView> original, Problems& problems) {
  return FileBuilder(catalogue, rules, problems).build(name, recipe, original, nullptr);
}

}  // namespace lw
