#include "features/mod/blend.h"

#include <algorithm>
#include <atomic>
#include <deque>

#include "base/format.h"
#include "game/names.h"
#include "project/chores.h"
#include "project/tidy.h"

namespace lw {
namespace {

// Whether it says only how a file differs, and so fits any version of that.
bool isRelative(const Recipe& recipe) { return recipe.copies.empty() && recipe.texts.empty(); }

}  // namespace

std::string Ingredient::label() const {
  return part->option.empty() ? mod->mount.name()
                              : lw::format("{} ({})", mod->mount.name(), part->option);
}

Blend::Blend(Project& project, std::vector<Ingredient> ingredients, BlendRules rules,
             Combination& outcome)
    : project_(&project),
      ingredients_(std::move(ingredients)),
      rules_(std::move(rules)),
      building_{false, rules_.settlement.onMismatch(), project.gameEdition(),
                examplesFrom(project, project.requireGame())},
      outcome_(&outcome) {
  if (rules_.onto != nullptr) ingredients_.insert(ingredients_.begin(), Ingredient());
  for (size_t mod = 0; mod < ingredients_.size(); ++mod) {
    const bool isUpdate = ingredients_[mod].mod == nullptr;
    labels_.push_back(isUpdate ? rules_.onto->name() : ingredients_[mod].label());
    if (!isUpdate) addFiles(mod);
  }
  dropUnchanged();
}

// Of a file that a mod has for several versions, the one nearest to the game's is taken.
void Blend::addFiles(size_t mod) {
  const Mount& game = project_->requireGame();
  std::map<std::string, std::pair<std::string, const Recipe*>> chosen;
  for (const auto& [path, recipe] : ingredients_[mod].part->files) {
    const std::string current = currentName(game, path);
    const bool isVersioned = versionInName(current) != versionInName(path);
    const auto [entry, isNew] = chosen.try_emplace(isVersioned ? current : path, path, &recipe);
    if (!isNew && versionInName(path) <= versionInName(current)) entry->second = {path, &recipe};
  }
  for (const auto& [current, file] : chosen) {
    const auto& [path, recipe] = file;
    const bool mayBeOlder = rules_.allowsOlderVersions || rules_.onto != nullptr;
    const bool hasOwnOriginal = mayBeOlder && game.locate(path).has_value();
    const bool fits =
        hasOwnOriginal || (isRelative(*recipe) && path != current) ||
        collect(outcome_->problems, path, [&] { requireFitsGame(game, path, *recipe); });
    if (!fits) continue;
    const std::string original = hasOwnOriginal ? path : current;
    files_[rules_.onto != nullptr ? currentName(*rules_.onto, current) : original].push_back(
        {mod, recipe, original});
  }
}

void Blend::dropUnchanged() {
  std::vector<Input*> inputs;
  std::vector<ChoreFiles> pairs;
  for (auto& [path, all] : files_) {
    for (Input& input : all) {
      const std::string* copy = input.recipe->onlyCopy();
      const std::optional<std::string> original =
          copy != nullptr ? project_->requireGame().locate(input.original) : std::nullopt;
      if (!original) continue;
      inputs.push_back(&input);
      pairs.push_back({*original, *copy});
    }
  }
  std::atomic<size_t> done = 0;
  doChores(project_->vfs(), Chore::Compare, pairs,
           [&](size_t index, ByteView difference, size_t worker) {
             if (difference.empty()) inputs[index]->recipe = nullptr;
             ++done;
             if (worker == 0) project_->report("Comparing", done, inputs.size());
           });
  for (auto& [path, all] : files_) {
    std::erase_if(all, [](const Input& input) { return input.recipe == nullptr; });
    if (all.empty()) unchanged_.push_back(path);
  }
  for (const std::string& path : unchanged_) files_.erase(path);
}

std::vector<std::string> Blend::paths() const {
  std::vector<std::string> all;
  all.reserve(files_.size());
  for (const auto& [path, inputs] : files_) all.push_back(path);
  return all;
}

std::optional<Bytes> Blend::readFrom(const Mount& game, const std::string& gamePath) const {
  const std::optional<std::string> path = game.locate(gamePath);
  return path ? std::optional(project_->vfs().read(*path)) : std::nullopt;
}

Blend::Result Blend::resolve(const std::string& gamePath) {
  const Mount& game = project_->requireGame();
  const auto found = files_.find(gamePath);
  if (found == files_.end()) {
    const std::optional<Bytes> own =
        readFrom(rules_.onto != nullptr ? *rules_.onto : game, gamePath);
    return {own, own};
  }
  const std::vector<Input>& inputs = found->second;
  const std::optional<Bytes> original = readFrom(game, inputs.front().original);
  Result result = {rules_.onto != nullptr ? readFrom(*rules_.onto, gamePath) : original};

  Problems problems;
  std::deque<std::optional<Bytes>> contents;
  std::vector<FileVersion> versions;
  if (rules_.onto != nullptr && result.original) versions.push_back({0, *result.original});
  for (const Input& input : inputs) {
    if (input.original != inputs.front().original) {
      problems.push_back({Severity::Error, input.recipe->shownPath(),
                          "this is for another version of the game than the same file of another "
                          "mod; move each mod by itself, and then merge them"});
    }
    // An option's patch goes on top of its main part.
    const bool isOnTop = isRelative(*input.recipe) && !contents.empty() && contents.back() &&
                         ingredients_[versions.back().mod].mod == ingredients_[input.mod].mod &&
                         ingredients_[versions.back().mod].part->option.empty();
    const std::optional<Bytes>& start = isOnTop ? contents.back() : original;
    std::optional<Bytes>& stored = contents.emplace_back(
        buildFile(project_->catalogue(), building_, gamePath, *input.recipe, start, problems));
    if (stored && rules_.tidies && input.recipe->texts.empty()) {
      if (auto tidy = tidied(project_->catalogue(), gamePath, *stored, original))
        stored = std::move(tidy);
    }
    if (isOnTop) versions.pop_back();
    versions.push_back({input.mod, stored});
    result.mods.push_back(input.mod);
  }
  const bool isSound = countErrors(problems) == 0;
  if (resolved_.insert(gamePath).second) append(outcome_->problems, std::move(problems));
  if (!isSound) return result;
  if (versions.size() == 1) {
    result.stored = std::move(contents.back());
  } else {
    result.stored = settle({project_->catalogue(), gamePath, original, versions}, gamePath);
  }
  return result;
}

bool Blend::isWithinOneMod(const Conflict& conflict) const {
  std::set<const Mod*> mods;
  std::set<std::string> options;
  for (const Conflict::Side& side : conflict.sides) {
    for (const size_t index : side.mods) {
      const Ingredient& one = ingredients_[index];
      mods.insert(one.mod);
      if (one.part != nullptr && !one.part->option.empty()) options.insert(one.part->option);
    }
  }
  return mods.size() == 1 && options.size() == 1;
}

std::optional<Bytes> Blend::settle(const FileMerge& merge, const std::string& key) {
  const auto [entry, isNew] = sides_.try_emplace(key);
  for (const Conflict& conflict : isNew ? merge.conflicts() : std::vector<Conflict>()) {
    // An option is there to overrule its own mod.
    if (isWithinOneMod(conflict)) {
      entry->second.emplace_back(preferredSide(conflict, true));
      continue;
    }
    entry->second.push_back(rules_.settlement.sideOf(conflict, outcome_->conflicts.size()));
    outcome_->isSettled &= entry->second.back().has_value();
    // Only the changes that conflict are kept, since a whole mod has too many.
    for (Conflict::Side& side : outcome_->conflicts.emplace_back(conflict).sides) {
      for (size_t& change : side.changes) {
        outcome_->changes.push_back(merge.changes()[change]);
        change = outcome_->changes.size() - 1;
      }
    }
  }
  std::vector<size_t> sides;
  for (const std::optional<size_t> side : entry->second) {
    if (!side) return std::nullopt;
    sides.push_back(*side);
  }
  Problems problems = countRemovals(merge.changes(), labels_);
  if (rules_.onto != nullptr)
    std::erase_if(problems, [&](const Problem& one) { return one.file == labels_.front(); });
  std::optional<Bytes> stored;
  collect(problems, key, [&] { stored = merge.combine(sides, problems); });
  if (isNew) append(outcome_->problems, std::move(problems));
  return stored;
}

}  // namespace lw
