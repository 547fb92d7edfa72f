#include "features/audit/check_mod.h"

#include <algorithm>

#include "base/format.h"
#include "features/audit/audit.h"
#include "features/audit/mod_part.h"
#include "features/mod/copies.h"

namespace lw::audit {
namespace {

// The size entries of a mod that is not to be built, against the table that the game would load.
class SizeRuleOfMod {
 public:
  SizeRuleOfMod(Overlay& overlay, const Mod& mod, const ModPart& part) : overlay_(overlay) {
    Project& project = overlay.project();
    if (isSource(project, mod)) return;
    const std::optional<std::string> path = findSizeTable(overlay.game());
    const std::optional<std::string> own = path ? part.ownTable(*path) : mod.sizeTable;
    hasOwn_ = own.has_value();
    isFixable_ = path.has_value();
    lacksTable_ = !path && !own;
    if (lacksTable_) return;
    if (!own && mod.sizeTable) {
      overlay.report({{Severity::Warning, *mod.sizeTable,
                       lw::format("this table is for another version of the game, which loads {} "
                                  "instead, so it would do nothing; remove it",
                                  fileNameOf(*path))},
                      "version"});
    }
    const std::string source = own ? *own : overlay.game().locate(*path).value();
    Problems problems;
    collect(problems, source, [&] {
      SizeUpdate sizes(source, project.vfs().read(source), project.vfs().dictionaries());
      const archive::SizeTable* theirs = own ? overlay.sizeTable() : nullptr;
      if (theirs != nullptr && theirs->game() != sizes.game()) {
        throw Error(lw::format("this table is for {}, and the game would crash on it; remove it",
                               archive::titleOf(sizes.game())));
      }
      sizes_.emplace(std::move(sizes));
    });
    if (own) overlay.report(findingsOf(std::move(problems), "damage"));
  }

  void trust(const std::set<std::string>& packs) {
    if (sizes_) trustDonors(overlay_.project().vfs(), overlay_.game(), packs, *sizes_);
  }

  void check(const std::string& path, const Blend::Result& file) {
    if (!file.stored || file.stored == file.original) return;
    if (lacksTable_) overlay_.skip("size entries", "its size table");
    if (!sizes_) return;
    // What keeps a file from being sized has been said by the other rules.
    Problems saidElsewhere;
    collect(saidElsewhere, path, [&] {
      const SizeUpdate::Survey survey = sizes_->survey(
          placeInMod(path, sizes_->edition()), *file.stored, file.original, overlay_.shown(path));
      for (const SizeUpdate::Need& need : survey.needs) {
        if (need.fit == SizeUpdate::Need::Fit::TooSmall) report(path, need);
      }
    });
  }

 private:
  void report(const std::string& path, const SizeUpdate::Need& need) {
    std::string lack = "has no entry for this";
    if (need.entry) {
      lack = need.needed
                 ? lw::format("gives this {} bytes, and it needs {}", *need.entry, *need.needed)
                 : lw::format("gives this {} bytes, which is less than it has", *need.entry);
    }
    // A mod manager makes a table of its own, so a mod may well come without one.
    Finding finding = {
        {hasOwn_ && need.entry ? Severity::Error : Severity::Warning, need.path,
         hasOwn_ ? lw::format("the mod's size table {}, so the game {} crash on loading it; raise "
                              "the entry",
                              lack, need.entry ? "would" : "may")
                 : lw::format("the mod has no size table, and the game's {}, so the game may crash "
                              "unless a mod manager makes one; add a table",
                              lack)},
        "size",
        {},
        "entry",
        need.name};
    if (isFixable_)
      finding.fix = {"give it a size entry that is enough", {{Mend::Kind::Resize, path}}};
    overlay_.report(std::move(finding));
  }

  Overlay& overlay_;
  std::optional<SizeUpdate> sizes_;
  bool hasOwn_ = false;
  bool isFixable_ = false;
  bool lacksTable_ = false;
};

Findings checkPart(Project& project, const Mod& mod, const Mod::Part& own, Overlay::Gaps& gaps) {
  ModPart part(project, mod, own);
  Audit audit(
      project, project.requireGame(), part.ingredients(),
      [&](const std::string& path) { return part.resolve(path).stored; }, Audit::Use::Check);
  Combination leftBehind;
  const Copies copies(project, part.blend(), leftBehind, false);
  SizeRuleOfMod sizes(audit.overlay(), mod, part);
  sizes.trust(copies.donors());

  Problems unread;
  const std::vector<std::string> paths = part.paths();
  size_t done = 0;
  for (const std::string& path : paths) {
    project.report("Checking", done++, paths.size());
    collect(unread, audit.overlay().shown(path), [&] {
      const Blend::Result file = part.resolve(path);
      if (audit.take(path, file)) {
        sizes.check(path, file);
        return;
      }
      // What the game never loads is no copy of anything.
      std::erase_if(leftBehind.problems,
                    [&](const Problem& one) { return one.file.starts_with(path + "//"); });
    });
  }
  Findings findings = findingsOf(part.problems(), "build");
  std::ranges::move(findingsOf(std::move(unread), "damage"), std::back_inserter(findings));
  std::ranges::move(audit.finish(gaps), std::back_inserter(findings));
  for (Finding& one : findingsOf(std::move(leftBehind.problems), "copies")) {
    one.likeness = "behind";
    one.copiedMember = one.file.substr(one.file.find("//") + 2);
    findings.push_back(std::move(one));
  }
  return findings;
}

}  // namespace

bool isModOfGame(Project& project, const std::string& folder) {
  const Mount* game = project.game();
  if (game == nullptr) return false;
  const Mount mount(project.vfs(), {folder}, Mount::Role::Mod);
  if (game->gamePathOf(inFolder(mount.roots().front().folder, "any"))) return false;
  if (project.gameIsDefault()) {
    const Edition own = project.editionOf(mount);
    const Edition usual = project.gameEdition();
    if ((own.game != nullptr && own.game != usual.game) ||
        (own.platform != nullptr && own.platform != usual.platform)) {
      return false;
    }
  }
  return project.vfs().isFile(inFolder(folder, kSourceManifest)) ||
         mount.roots().front().edition.platform != nullptr ||
         std::ranges::any_of(project.vfs().list(folder), [&](const Host::Entry& one) {
           return one.isFolder && game->hasFolder(one.name);
         });
}

Findings checkMod(Project& project, const std::string& folder) {
  const Mod mod(project, folder);
  // A new file is compressed only to be looked at, and needs no dictionary that the dump lacks.
  if (!project.requireGame().locate(archive::kDictionaryPath)) project.vfs().avoidDictionaries();
  Findings all;
  Overlay::Gaps gaps;
  std::set<std::string> said;
  for (const Mod::Part& part : mod.parts) {
    for (Finding& one : checkPart(project, mod, part, gaps)) {
      // Each option is checked with its main part, whose findings are known by then.
      one.option = part.option;
      if (said.insert(render(one)).second) all.push_back(std::move(one));
    }
  }
  if (std::optional<Finding> note = noteOf(gaps, project.requireGame()))
    all.push_back(std::move(*note));
  return all;
}

}  // namespace lw::audit
