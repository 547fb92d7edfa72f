#include "features/audit/overlay.h"

#include <algorithm>
#include <ranges>

#include "base/format.h"
#include "features/sizes/naming.h"
#include "formats/byml/file/byml_model.h"
#include "game/names.h"
#include "game/reference_rules.h"

namespace lw::audit {
namespace {

// Beyond this, a file that a rule comes back to is built again.
constexpr size_t kMostBytesKept = size_t{16} << 20U;
constexpr size_t kMostOrigins = 4;

}  // namespace

std::optional<std::string> findSizeTable(const Mount& game) {
  constexpr std::string_view kFolder = "System/Resource";
  std::optional<std::string> newest;
  for (const std::string& name : game.namesIn(kFolder)) {
    const std::string path = inFolder(kFolder, name);
    if (isSizeTableName(path) && (!newest || versionInName(path) > versionInName(*newest)))
      newest = path;
  }
  return newest;
}

Overlay::Overlay(Project& project, const Mount& game, std::vector<Ingredient> ingredients,
                 Rebuild rebuild)
    : project_(&project),
      game_(&game),
      ingredients_(std::move(ingredients)),
      rebuild_(std::move(rebuild)),
      edition_(project.gameEdition()) {
  if ((edition_.game == nullptr || edition_.platform == nullptr) && sizeTable() != nullptr)
    edition_ = archive::editionOf(sizeTable_->game());
}

void Overlay::add(const std::string& path, const std::optional<Bytes>& stored) {
  changed_.insert(path);
  const size_t size = stored ? stored->size() : 0;
  if (stored && (!isTotk() || !isPack(path) || keptSize_ + size > kMostBytesKept)) return;
  keptSize_ += size;
  kept_[path] = stored;
}

void Overlay::addEarly(const std::string& path) {
  if (recipeOf(path) == nullptr || changed_.contains(path)) return;
  Problems saidInItsTurn;
  collect(saidInItsTurn, path, [&] { add(path, rebuild_(path)); });
}

const Recipe* Overlay::recipeOf(const std::string& path) const {
  for (const Ingredient& one : std::views::reverse(ingredients_)) {
    const auto found = one.part->files.find(path);
    if (found != one.part->files.end()) return &found->second;
  }
  return nullptr;
}

std::string Overlay::shown(const std::string& path) const {
  const Recipe* recipe = recipeOf(path);
  return recipe != nullptr ? recipe->shownPath() : path;
}

bool Overlay::hasRoot() const {
  return std::ranges::any_of(ingredients_, [](const Ingredient& one) {
    return one.mod->mount.roots().front().edition.platform != nullptr;
  });
}

bool Overlay::has(const std::string& path) const {
  return changed_.contains(path) || game_->locate(path).has_value();
}

std::optional<Bytes> Overlay::read(const std::string& path, Side side) const {
  if (side == Side::Modded && changed_.contains(path)) {
    const auto found = kept_.find(path);
    return found != kept_.end() ? found->second : rebuild_(path);
  }
  const std::optional<std::string> own = game_->locate(path);
  return own ? std::optional(project_->vfs().read(*own)) : std::nullopt;
}

std::optional<Bytes> Overlay::readBare(const std::string& path, Side side) const {
  std::optional<Bytes> bare;
  Problems saidElsewhere;
  collect(saidElsewhere, path, [&] {
    if (std::optional<Bytes> stored = read(path, side))
      bare = project_->vfs().unwrap(path, std::move(*stored)).bare;
  });
  return bare;
}

Overlay::Key Overlay::keyOf(const std::string& path, Side side) const {
  return {path, changed_.contains(path) ? side : Side::Game};
}

ModelPtr Overlay::open(const std::string& path, Side side) {
  const auto [entry, isNew] = models_.try_emplace(keyOf(path, side));
  std::optional<Bytes> bare = isNew && !path.empty() ? readBare(path, side) : std::nullopt;
  if (!bare) return entry->second;
  Problems saidElsewhere;
  collect(saidElsewhere, path, [&] {
    File file = {path, {}, {}, std::move(*bare)};
    entry->second = project_->catalogue().readAny(file);
  });
  return entry->second;
}

byml::Value Overlay::rootOf(const std::string& path, Side side) {
  const auto* model = dynamic_cast<const byml::BymlModel*>(open(path, side).get());
  return model != nullptr ? model->root() : byml::Value();
}

void Overlay::keep(const std::string& path, Side side, const ModelPtr& model) {
  models_.try_emplace(keyOf(path, side), model);
}

const std::string& Overlay::find(const std::string& canonical) {
  const auto [entry, isNew] = paths_.try_emplace(canonical);
  if (!isNew) return entry->second;
  const auto consider = [&](const std::string& path) {
    if (canonicalName(path) == canonical &&
        (entry->second.empty() || versionInName(path) > versionInName(entry->second))) {
      entry->second = path;
    }
  };
  const std::string folder = folderOf(canonical);
  for (const std::string& name : game_->namesIn(folder)) consider(inFolder(folder, name));
  if (entry->second.empty()) std::ranges::for_each(changed_, consider);
  return entry->second;
}

const std::string& Overlay::tablePath(std::string_view table) {
  return find(lw::format("RSDB/{}.Product.rstbl.byml", table));
}

const Overlay::Rows* Overlay::rowsOf(std::string_view table, Side side) {
  const std::string& path = tablePath(table);
  const byml::Value root = rootOf(path, side);
  if (root.type() != byml::Type::Array) return nullptr;
  const auto [entry, isNew] = rows_.try_emplace(keyOf(path, side));
  for (const byml::Value row : isNew ? root : byml::Value())
    entry->second.try_emplace(row.find(references::kRowKey).string(), row);
  return &entry->second;
}

const archive::SizeTable* Overlay::sizeTable() {
  if (!std::exchange(hasSoughtTable_, true)) {
    const std::optional<std::string> path = findSizeTable(*game_);
    const std::optional<Bytes> bare = path ? readBare(*path, Side::Game) : std::nullopt;
    Problems notTheMods;
    if (bare) collect(notTheMods, *path, [&] { sizeTable_.emplace(*bare); });
  }
  return sizeTable_ ? &*sizeTable_ : nullptr;
}

bool Overlay::isListed(const std::string& path) {
  const Place place = placeInMod(path, {});
  return sizeTable() != nullptr && sizes::isListed(*sizeTable_, place.path, place.dlc);
}

bool Overlay::isLeftOut(const std::string& path) {
  if (game_->locate(path)) return false;
  return isListed(path) || (sizeTable() == nullptr && versionInName(path));
}

const std::vector<std::string>& Overlay::originsOf(const std::string& pack) {
  const auto [entry, isNew] = origins_.try_emplace(pack);
  std::vector<std::string>& origins = entry->second;
  if (!isNew) return origins;
  if (game_->locate(pack)) return origins = {pack};
  const std::optional<Bytes> bare = readBare(pack, Side::Modded);
  if (!bare || !archive::isArchive(*bare)) return origins;

  std::map<std::string, size_t> shared;
  size_t most = 0;
  const archive::Sarc sarc(*bare);
  for (const archive::Sarc::Member& member : sarc.members()) {
    for (const std::string& holder : project_->gameMembers().packsHolding(member.name))
      most = std::max(most, ++shared[holder]);
  }
  for (const auto& [holder, count] : shared) {
    if (count == most && origins.size() < kMostOrigins) origins.push_back(holder);
  }
  return origins;
}

void Overlay::report(Findings findings) {
  std::ranges::move(findings, std::back_inserter(findings_));
}

void Overlay::skip(std::string_view what, std::string_view lacking) {
  gaps_.unchecked.emplace(what);
  gaps_.lacking.emplace(lacking);
}

std::optional<Finding> noteOf(const Overlay::Gaps& gaps, const Mount& game) {
  constexpr size_t kMostNamed = 6;
  if (gaps.unchecked.empty()) return std::nullopt;
  const auto listed = [](const std::set<std::string>& items, size_t most) {
    return joined(std::vector(items.begin(), items.end()), most);
  };
  return Finding{{Severity::Hint, game.name(),
                  lw::format("this dump lacks {}, so these were not checked in full: {}",
                             listed(gaps.lacking, kMostNamed), listed(gaps.unchecked, SIZE_MAX))},
                 "partial-dump"};
}

}  // namespace lw::audit
