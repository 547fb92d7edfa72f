#include "features/mod/compare.h"

#include <algorithm>

#include "base/unpack_limits.h"
#include "features/mod/blend.h"
#include "features/mod/mod_layout.h"
#include "features/mod/mod_output.h"
#include "project/archive/archive_patch.h"
#include "project/delta.h"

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

class SourceWriter {
 public:
  SourceWriter(Project& project, ModOutput& output)
      : project_(project), catalogue_(project.catalogue()), output_(output) {}

  void add(const std::string& path, const std::string& name, std::optional<ByteView> before,
           ByteView after, const Target& target) {
    if (addArchive(path, name, before, after)) return;
    const Delta delta = deltaOf(catalogue_, name, before, after, target);
    output_.add(path + delta.ending(), delta.content);
  }

 private:
  ModelPtr tryArchive(const std::string& name, ByteView stored) const {
    ModelPtr model;
    Problems other;
    collect(other, name, [&] {
      File file = project_.vfs().unwrap(name, Bytes(stored));
      model = catalogue_.read(file, catalogue_.archives());
    });
    return model;
  }

  // The game's pack that has the most of a new pack's members.
  std::optional<std::string> findDonor(const ArchiveModel& pack) const {
    std::map<std::string, size_t> shared;
    for (const archive::Sarc::Member& member : pack.sarc().members()) {
      for (const std::string& holder : project_.gameMembers().packsHolding(member.name))
        ++shared[holder];
    }
    const auto best = std::ranges::max_element(shared, {}, [](auto& one) { return one.second; });
    return best != shared.end() ? std::optional(best->first) : std::nullopt;
  }

  bool addArchive(const std::string& path, const std::string& name, std::optional<ByteView> before,
                  ByteView after) {
    const ModelPtr changed = depth_ < archive::kMaxLayers ? tryArchive(name, after) : nullptr;
    if (!changed || (!before && catalogue_.ofName(name) != &catalogue_.archives())) return false;
    const ArchiveModel& now = ArchiveModel::of(*changed);
    ModelPtr start = before ? tryArchive(name, *before) : changed->emptied();
    if (!start || (!before && now.sarc().members().empty())) return false;
    const std::optional<std::string> donor =
        !before && isPack(name) ? findDonor(now) : std::nullopt;
    if (donor)
      start = tryArchive(name, project_.vfs().read(project_.game()->locate(*donor).value()));

    ArchivePlan plan = planChanges(ArchiveModel::of(*start), now);
    if (donor) plan.steps.insert(plan.steps.begin(), {MemberStep::Kind::From, "", *donor});
    if (!plan.steps.empty())
      output_.add(path + patchEndingOf(catalogue_.archives()), printArchivePatch(plan.steps));
    ++depth_;
    for (const auto& [member, was, is] : plan.edits) {
      std::string file = escapeMemberName(member);
      // Or it would be taken for a note, or for litter.
      if (!was && (hasTextName(file) || hasEnding(file, ".md") || isLitter(file)))
        file = escapedDots(file);
      add(inFolder(path, file), member, was, is, now.targetFor(member, project_.gameEdition()));
    }
    --depth_;
    return true;
  }

  static std::string escapedDots(std::string_view name) {
    std::string escaped;
    for (const char c : name) escaped += c == '.' ? "%2E" : std::string(1, c);
    return escaped;
  }

  Project& project_;
  const Catalogue& catalogue_;
  ModOutput& output_;
  size_t depth_ = 0;
};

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
  const Mod found(project, mod);
  const ModLayout layout(project, output);
  ModOutput out(project, output, std::vector{mod}, ModOutput::Content::Source);
  SourceWriter writer(project, out);
  ModComparison result;
  Problems late = out.write([&] {
    result = visitChanged(project, found, false,
                          [&](ModFile& file, std::optional<ByteView> before, ByteView after) {
                            writer.add(layout.pathOf(file.path, file.option), file.path, before,
                                       after, {nullptr, {}, project.gameEdition(), file.path});
                          });
    for (const Mod::Part& part : found.parts) {
      for (const auto& [name, path] : part.extras)
        out.add(layout.pathOfExtra(name, part.option), project.vfs().read(path));
    }
    if (layout.isRoot()) return;
    for (const auto& [name, path] : found.notes) out.add(name, project.vfs().read(path));
    out.add(std::string(kSourceManifest), printManifest(found.title));
  });
  append(result.warnings, std::move(late));
  return result;
}

}  // namespace lw
