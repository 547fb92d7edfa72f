#include "features/mod/assemble.h"

#include <algorithm>
#include <list>

#include "base/advice.h"
#include "base/format.h"
#include "base/hash.h"
#include "features/audit/audit.h"
#include "features/audit/check_mod.h"
#include "features/audit/mod_part.h"
#include "features/mod/copies.h"
#include "features/mod/mod_layout.h"
#include "features/mod/mod_output.h"
#include "features/mod/roles.h"
#include "features/sizes/size_update.h"
#include "game/names.h"

namespace lw {
namespace {

// Ends a build that is not to be written.
struct Abandoned {};

class Assembler {
 public:
  Assembler(Project& project, const AssemblyOrder& order)
      : project_(project),
        vfs_(project.vfs()),
        order_(order),
        layout_(project, order.output),
        output_(project, order.output, order.mods) {
    if (!order.onto.empty()) onto_.emplace(vfs_, std::vector{order.onto}, Mount::Role::Game);
    if (onto_ && onto_->gamePathOf(inFolder(order.output, layout_.pathOf("Pack"))))
      throw InvalidFile(order.output, Error("this is in the game, which is never written"));
    for (const std::string& folder : order.mods) mods_.emplace_back(project, folder);
    requireRealGame(vfs_, project.requireGame());
    openSizeTable();
  }

  Assembly run() {
    try {
      append(outcome().problems, output_.write([&] {
        fill();
        if (!outcome().succeeded()) throw Abandoned();
      }));
      result_.files = output_.added();
    } catch (const Abandoned&) {
      result_.files.clear();
    }
    result_.sizes = std::move(sizes_);
    return std::move(result_);
  }

 private:
  Combination& outcome() { return result_.outcome; }
  const Mount& game() const { return onto_ ? *onto_ : project_.requireGame(); }
  bool isChecked() const { return order_.checking != Checking::None; }
  bool keepsOptions() const { return mods_.size() == 1 && order_.options.empty(); }

  void fill() {
    const std::vector<Ingredient> main = chooseIngredients();
    addFiles(main, "");
    const Mod& first = mods_.front();
    for (const Mod::Part& part :
         std::span(first.parts).subspan(keepsOptions() ? 1 : first.parts.size()))
      addFiles({{&first, first.parts.data()}, {&first, &part}}, part.option);
    if (const auto note = audit::noteOf(gaps_, game())) outcome().problems.push_back(*note);
    if (isStoppedByCheck_) {
      outcome().problems.push_back(
          {Severity::Hint, order_.output,
           lw::format(
               "nothing was written; mend the errors, or if you know the mod to work as it is, {}",
               advice("give --force", "build it in spite of them"))});
    }
    addSizeTable();
    addDescription();
  }

  std::vector<Ingredient> chooseIngredients() {
    std::vector<Ingredient> chosen;
    std::set<std::string> unused(order_.options.begin(), order_.options.end());
    std::vector<std::string> known;
    for (const Mod& mod : mods_) {
      std::vector<std::string> left;
      for (const Mod::Part& part : mod.parts) {
        const auto asked = std::ranges::find_if(order_.options, [&](const std::string& name) {
          // Its label tells it from another mod's option of the same name.
          return (!part.option.empty() && name == Ingredient{&mod, &part}.label()) ||
                 equalIgnoringCase(name, part.option) ||
                 equalIgnoringCase(name, fileNameOf(part.option));
        });
        if (asked != order_.options.end()) unused.erase(*asked);
        if (part.option.empty() || asked != order_.options.end()) chosen.push_back({&mod, &part});
        if (!part.option.empty())
          (asked != order_.options.end() ? known : left).push_back(part.option);
      }
      noteIfNoneTaken(mod, left);
      std::ranges::move(left, std::back_inserter(known));
    }
    if (unused.empty()) return chosen;
    throw UsageError(lw::format("there is no option {}{}{}", lw::quoted(*unused.begin()),
                                known.empty() ? "" : "; there are ", joined(known)));
  }

  void noteIfNoneTaken(const Mod& mod, std::span<const std::string> left) {
    if (keepsOptions() || left.empty() || left.size() + 1 != mod.parts.size()) return;
    outcome().problems.push_back(
        {mod.parts.front().files.empty() ? Severity::Error : Severity::Warning, mod.mount.name(),
         lw::format("none of its options is taken; choose {} {}", advice("with --option:", "among"),
                    joined(left))});
  }

  // An option has only the files that it has a part in.
  void addFiles(const std::vector<Ingredient>& ingredients, const std::string& option) {
    Combination& notes = outcome();
    const size_t known = notes.problems.size();
    Blend blend(
        project_, ingredients,
        {.settlement = order_.settlement, .onto = onto_ ? &*onto_ : nullptr, .tidies = true},
        notes);
    if (option.empty()) result_.mods = blend.labels();
    Copies copies(project_, blend, notes, order_.changesAllCopies, order_.onlyCopies);
    const std::vector<std::string> following = copies.morePacks();
    std::set<std::string> paths(following.begin(), following.end());
    if (order_.onlyCopies.member.empty())
      std::ranges::copy(blend.paths(), std::inserter(paths, paths.end()));
    if (sizes_) audit::trustDonors(vfs_, game(), copies.donors(), *sizes_);

    audit::Audit audit(
        project_, game(), ingredients,
        [&](const std::string& path) { return copies.resolve(path).stored; },
        audit::Audit::Use::Build);
    size_t done = 0;
    for (const std::string& path : paths) {
      project_.report("Building", done++, paths.size());
      collect(notes.problems, path, [&] {
        const Blend::Result file = copies.resolve(path);
        bool belongs = !file.mods.empty() && file.mods.back() + 1 == blend.labels().size();
        if (file.stored && std::ranges::binary_search(following, path)) {
          const uint64_t digest = digestOf(*file.stored);
          if (option.empty()) mainFollowers_[path] = digest;
          belongs |= mainFollowers_[path] != digest;
        }
        if (file.stored && (option.empty() || belongs)) addFile(path, option, file);
        if (isChecked()) audit.take(path, file);
      });
    }
    if (isChecked()) noteFindings(audit.finish(gaps_));
    if (option.empty()) omitUnchanged(blend, paths);
    addExtras(option.empty() ? ingredients : std::vector{ingredients.back()}, option, blend);
    dropRepeated(known);
  }

  void omitUnchanged(const Blend& blend, const std::set<std::string>& built) {
    for (const std::string& path : blend.unchanged()) {
      if (const auto original = game().locate(path); original && !built.contains(path))
        collect(outcome().problems, path, [&] { output_.omit(layout_.pathOf(path), *original); });
    }
  }

  void noteFindings(audit::Findings findings) {
    size_t errors = 0;
    for (audit::Finding& one : findings) {
      if (one.severity != Severity::Error) continue;
      if (order_.checking == Checking::Lenient || isModsOwn(one)) one.severity = Severity::Warning;
      errors += one.severity == Severity::Error ? 1 : 0;
    }
    append(outcome().problems, audit::problemsOf(audit::folded(std::move(findings))));
    isStoppedByCheck_ |= errors > 0;
  }

  // Published mods have actors that could never load, and are played all the same. Whoever merges
  // them is stopped only by what the merge itself breaks, and by files that are unfit.
  bool isModsOwn(const audit::Finding& finding) {
    if (mods_.size() == 1 && !onto_) return false;
    if (finding.rule != "parent") return finding.rule == "actor-param";
    if (!ownErrors_) {
      ownErrors_.emplace();
      for (const std::string& mod : order_.mods) {
        for (const audit::Finding& own : audit::checkMod(project_, mod))
          ownErrors_->insert(own.message);
      }
    }
    return ownErrors_->contains(finding.message);
  }

  void addFile(const std::string& path, const std::string& option, const Blend::Result& file) {
    if (option.empty() && file.original &&
        sameMeaning(project_.catalogue(), *file.original, *file.stored)) {
      output_.omit(layout_.pathOf(path), game().locate(path).value());
      return;
    }
    if (sizes_) sizes_->add(placeOf(path), *file.stored, file.original, path);
    if (outcome().isSettled) output_.add(layout_.pathOf(path, option), *file.stored, file.original);
  }

  Place placeOf(const std::string& gamePath) const {
    return placeInMod(gamePath, sizes_->edition());
  }

  void addExtras(std::span<const Ingredient> ingredients, const std::string& option, Blend& blend) {
    std::map<std::string, std::vector<std::pair<size_t, std::string>>> extras;
    const size_t skipped = blend.labels().size() - ingredients.size();
    for (size_t i = 0; i < ingredients.size(); ++i) {
      for (const auto& [name, path] : ingredients[i].part->extras)
        extras[name].emplace_back(skipped + i, path);
    }
    for (const auto& [name, paths] : extras) {
      std::list<Bytes> contents;
      std::vector<FileVersion> versions;
      for (const auto& [mod, path] : paths)
        versions.push_back({mod, contents.emplace_back(vfs_.read(path))});
      if (const auto stored =
              blend.settle({project_.catalogue(), name, std::nullopt, versions}, name))
        output_.add(layout_.pathOfExtra(name, option), *stored);
    }
  }

  // Each option is built with its main part, whose problems are known by then.
  void dropRepeated(size_t known) {
    Problems& problems = outcome().problems;
    std::set<std::string> seen;
    for (const Problem& problem : std::span(problems).first(known)) seen.insert(render(problem));
    problems.erase(std::remove_if(problems.begin() + static_cast<ptrdiff_t>(known), problems.end(),
                                  [&](const Problem& one) { return seen.contains(render(one)); }),
                   problems.end());
  }

  // A dump that lacks its table has to do with the one that the mod came with.
  void openSizeTable() {
    std::optional<std::string> source;
    if (const std::optional<std::string> path = audit::findSizeTable(game())) {
      tablePath_ = *path;
      source = game().locate(*path);
    }
    for (const Mod& mod : mods_) {
      if (source || !mod.sizeTable || onto_) continue;
      source = mod.sizeTable;
      tablePath_ = inFolder("System/Resource", fileNameOf(*source));
      isModsTable_ = true;
    }
    if (source) sizes_.emplace(*source, vfs_.read(*source), vfs_.dictionaries());
  }

  void addSizeTable() {
    if (sizes_) {
      // Of a file that stops the build, these would say the same again.
      if (outcome().succeeded()) append(outcome().problems, sizes_->warnings());
      if (sizes_->changed() || isModsTable_)
        output_.add(layout_.pathOf(tablePath_), sizes_->save());
    } else if (!output_.added().empty() && isChecked()) {
      outcome().problems.push_back(
          {Severity::Warning, game().name(),
           "this has no size table in System/Resource, so the mod gets none; a file that has grown "
           "may crash the game, unless a mod manager makes one"});
    }
  }

  void addDescription() {
    Listing notes = mods_.size() == 1 && !layout_.isRoot() ? mods_.front().notes : Listing();
    std::erase_if(
        notes, [&](auto& note) { return !keepsOptions() && note.first.starts_with("options/"); });
    for (const auto& [name, path] : notes) output_.add(name, vfs_.read(path));
    std::set<std::string> titles;
    for (const Mod& mod : mods_) titles.insert(mod.title);
    const auto description =
        layout_.description(joined(std::vector(titles.begin(), titles.end()), 4));
    if (description && !notes.contains(description->first))
      output_.add(description->first, description->second);
  }

  Project& project_;
  Vfs& vfs_;
  const AssemblyOrder& order_;
  ModLayout layout_;
  ModOutput output_;
  std::optional<Mount> onto_;
  std::list<Mod> mods_;
  std::optional<SizeUpdate> sizes_;
  std::string tablePath_;
  bool isModsTable_ = false;
  audit::Overlay::Gaps gaps_;
  std::optional<std::set<std::string>> ownErrors_;
  bool isStoppedByCheck_ = false;
  // The packs whose copies follow the main part. An option has one only if it differs there.
  std::map<std::string, uint64_t> mainFollowers_;
  Assembly result_;
};

}  // namespace

Assembly assemble(Project& project, const AssemblyOrder& order) {
  project.requireGame();
  if (order.mods.empty()) throw UsageError("give a mod");
  return Assembler(project, order).run();
}

}  // namespace lw
