#include "features/mod/compare.h"

#include "features/mod/blend.h"
#include "features/mod/earlier_source.h"
#include "features/mod/mod_layout.h"
#include "features/mod/mod_output.h"
#include "features/mod/source_writer.h"

namespace lw {
namespace {

using Visitor = std::function<void(ModFile& file, std::optional<ByteView> before, ByteView after)>;

ModComparison visitChanged(Project& project, const Mod& mod, bool allowsOlderVersions,
                           const Visitor& visit) {
  ModComparison result;
  Combination outcome;
  const Ingredient main = {&mod, mod.parts.data()};
  const BlendRules rules = {.allowsOlderVersions = allowsOlderVersions};
  Blend alone(project, {main}, rules, outcome);
  result.unchanged = alone.unchanged().size();
  for (const Mod::Part& part : mod.parts) {
    const bool isMain = part.option.empty();
    std::optional<Blend> both;
    if (!isMain) both.emplace(project, std::vector{main, Ingredient{&mod, &part}}, rules, outcome);
    Blend& blend = both ? *both : alone;
    const std::vector<std::string> paths = blend.paths();
    size_t done = 0;
    for (const std::string& path : paths) {
      project.report("Reading", done++, paths.size());
      Blend::Result file = blend.resolve(path);
      if (!file.stored || (!isMain && file.mods.back() == 0)) continue;
      const std::optional<Bytes> before =
          isMain ? std::move(file.original) : alone.resolve(path).stored;
      if (before && sameMeaning(project.catalogue(), *before, *file.stored)) {
        ++result.unchanged;
        continue;
      }
      ModFile& entry = result.files.emplace_back(ModFile{path, part.option, !before});
      collect(outcome.problems, path, [&] { visit(entry, before, *file.stored); });
    }
    for (const auto& [name, path] : part.extras) result.files.push_back({name, part.option, true});
  }
  result.warnings = requireNoErrors(std::move(outcome.problems));
  return result;
}

}  // namespace

ModComparison compareMod(Project& project, const std::string& mod) {
  std::vector<Change> changes;
  ModComparison result =
      visitChanged(project, Mod(project, mod), true,
                   [&](ModFile& file, std::optional<ByteView> before, ByteView after) {
                     const std::string name =
                         file.option.empty() ? file.path : "(" + file.option + ") " + file.path;
                     const FileMerge merge(project.catalogue(), name, before, {{0, after}});
                     file.changes = merge.changes().size();
                     changes.insert(changes.end(), merge.changes().begin(), merge.changes().end());
                   });
  result.changes = std::move(changes);
  return result;
}

ModComparison writeSource(Project& project, const std::string& mod, const std::string& output) {
  return writeSourceAgain(project, mod, output, "");
}

ModComparison writeSourceAgain(Project& project, const std::string& mod, const std::string& output,
                               const std::string& earlier, std::vector<TypedText> typed) {
  const Mod found(project, mod);
  const ModLayout layout(project, output);
  ModOutput out(project, output, std::vector{mod}, ModOutput::Content::Source);
  SourceWriter writer(project,
                      [&](const std::string& path, ByteView bytes) { out.add(path, bytes); });
  TypedComments comments(project.catalogue(), layout, std::move(typed));
  writer.typed = &comments;
  std::optional<EarlierSource> old;
  if (!earlier.empty()) {
    old.emplace(project, earlier, layout);
    writer.earlierText = [&](const std::string& path) { return old->textAt(path); };
  }
  const auto add = [&](ModFile& file, std::optional<ByteView> before, ByteView after) {
    const std::string place = layout.pathOf(file.path, file.option);
    const Listing kept =
        old && !comments.hasAnyIn(place) ? old->filesBuilding(file, after) : Listing();
    for (const auto& [name, path] : kept) out.add(name, project.vfs().read(path));
    if (!kept.empty()) return;
    writer.add(place, file.path, before, after, {nullptr, {}, project.gameEdition(), file.path});
  };
  ModComparison result;
  Problems late = out.write([&] {
    result = visitChanged(project, found, false, add);
    for (const Mod::Part& part : found.parts) {
      for (const auto& [name, path] : part.extras)
        out.add(layout.pathOfExtra(name, part.option), project.vfs().read(path));
    }
    if (layout.isRoot()) return;
    std::string loose = comments.leftOver();
    for (const auto& [name, path] : found.notes) {
      if (name == kLooseComments)
        loose.insert(0, project.vfs().read(path));
      else
        out.add(name, project.vfs().read(path));
    }
    if (!loose.empty()) out.add(std::string(kLooseComments), loose);
    out.add(std::string(kSourceManifest), printManifest(found.title));
  });
  append(result.warnings, std::move(late));
  return result;
}

}  // namespace lw
