#include "features/audit/actors.h"

#include <algorithm>

#include "base/advice.h"
#include "base/format.h"
#include "features/audit/pack_values.h"
#include "features/audit/rows.h"
#include "formats/byml/tables/tag_table.h"

namespace lw::audit {
namespace {

// A column that repeats a value of the pack. These were read off real packs and rows.
struct Repeat {
  std::string_view table;
  std::string_view column;
  std::string_view way;
  bool hasNoDefault = false;  // so if the pack does not set it, neither does the row
};

constexpr auto kRepeats = std::to_array<Repeat>({
    {"ActorInfo", "ELinkUserName", "Components/ELinkRef/>/UserName", true},
    {"ActorInfo", "SLinkUserName", "Components/SLinkRef/>/UserName", true},
    {"ActorInfo", "FmdbName", "Components/ModelInfoRef/>/FmdbName"},
    {"ActorInfo", "ModelProjectName", "Components/ModelInfoRef/>/ModelProjectName"},
    {"ActorInfo", "AnimationResources", "Components/AnimationRef/>/AnimationResources"},
    {"ActorInfo", "Category", "Category"},
    {"PouchActorInfo", "EquipmentPerformance", "Components/WeaponRef/>/BaseAttack"},
    {"PouchActorInfo", "EquipmentPerformance", "Components/BowRef/>/BaseAttack"},
    {"PouchActorInfo", "EquipmentPerformance", "Components/ShieldRef/>/GuardPower"},
    {"PouchActorInfo", "EquipmentPerformance", "Components/ArmorRef/>/BaseDefense"},
    {"PouchActorInfo", "WeaponType", "Components/WeaponRef/>/WeaponType"},
    {"PouchActorInfo", "WeaponSubType", "Components/WeaponRef/>/SubType"},
    {"PouchActorInfo", "ArmorNextRankActor", "Components/ArmorRef/>/NextRankActor"},
    {"PouchActorInfo", "PouchCategory", "Components/PouchContentRef/>/Category"},
    {"PouchActorInfo", "BuyingPrice",
     "Components/GameParameterTableRef/>/Components/PriceParam/>/BuyingPrice"},
    {"PouchActorInfo", "SellingPrice",
     "Components/GameParameterTableRef/>/Components/PriceParam/>/SellingPrice"},
    {"AttachmentActorInfo", "AttachmentAdditionalDamage",
     "Components/AttachmentRef/>/AdditionalDamage"},
});

struct ActorTable {
  std::string_view name;
  std::string_view loss;  // what becomes of an actor without a row
  bool hasAll = false;
};

constexpr auto kActorTables = std::to_array<ActorTable>({
    {"ActorInfo", "the game cannot create it", true},
    {"GameActorInfo", "the game may not create it", true},
    {"PouchActorInfo", "it cannot be kept in the pouch"},
    {"AttachmentActorInfo", "it cannot be fused"},
});

byml::Value rowIn(const Overlay::Rows* rows, std::string_view actor) {
  if (rows == nullptr) return {};
  const auto found = rows->find(actor);
  return found != rows->end() ? found->second : byml::Value();
}

// A table leaves a zero out.
bool cellAgrees(const std::string& pack, const std::string& cell) {
  return pack == cell || (pack == "0" && cell.empty());
}

class ActorRule {
 public:
  explicit ActorRule(Overlay& overlay)
      : overlay_(overlay), modded_(overlay, Side::Modded), game_(overlay, Side::Game) {}

  std::set<std::string> packsWithChangedRows() {
    std::set<std::string> packs;
    for (const Repeat& repeat : kRepeats) {
      if (!overlay_.changed().contains(overlay_.tablePath(repeat.table))) continue;
      const Overlay::Rows* now = overlay_.rowsOf(repeat.table, Side::Modded);
      const Overlay::Rows* before = overlay_.rowsOf(repeat.table, Side::Game);
      if (now == nullptr || before == nullptr) continue;
      for (const auto& [actor, row] : *now) {
        if (!byml::sameValue(row.find(repeat.column), rowIn(before, actor).find(repeat.column)))
          packs.insert(packOfActorNamed(actor));
      }
    }
    return packs;
  }

  void check(const std::string& pack) {
    pack_ = pack;
    actor_ = actorOfPack(pack);
    if (!overlay_.has(pack) || overlay_.isLeftOut(pack)) {
      if (overlay_.isLeftOut(pack)) overlay_.skip("rows against packs", "some actors' packs");
      return;
    }
    if (!overlay_.game().locate(pack)) {
      for (const ActorTable& table : kActorTables) requireRow(table);
      requireTags();
    }
    for (const Repeat& repeat : kRepeats) compare(repeat);
  }

 private:
  // The game's actors that this one was made from. A clone's row still names its donor.
  std::vector<std::string> models() {
    if (overlay_.game().locate(pack_)) return {actor_};
    std::vector<std::string> actors;
    const std::string named(
        rowIn(overlay_.rowsOf("ActorInfo", Side::Modded), actor_).find("ActorName").string());
    if (!named.empty() && overlay_.game().locate(packOfActorNamed(named))) return {named};
    for (const std::string& origin : overlay_.originsOf(pack_)) {
      if (!actorOfPack(origin).empty()) actors.push_back(actorOfPack(origin));
    }
    return actors;
  }

  // The one of them to name, if they all pass the test.
  template <typename Test>
  std::optional<std::string> ifAllModels(const Test& test) {
    const std::vector<std::string> actors = models();
    return !actors.empty() && std::ranges::all_of(actors, test) ? std::optional(actors.front())
                                                                : std::nullopt;
  }

  void requireRow(const ActorTable& table) {
    const Overlay::Rows* rows = overlay_.rowsOf(table.name, Side::Modded);
    if (overlay_.tablePath(table.name).empty()) overlay_.skip("the rows of actors", table.name);
    if (rows == nullptr || rows->contains(actor_)) return;
    const std::optional<std::string> model =
        ifAllModels([&](const std::string& one) { return rows->contains(one); });
    if (!model && !table.hasAll) return;
    reportMissing(
        table.name,
        lw::format("this new actor has no row in {}, so {}; copy that of {}, as {} does",
                   table.name, table.loss, model ? lw::quoted(*model) : "an actor like it",
                   advice("'xlink clone'", "“Clone an actor”")));
  }

  void requireTags() {
    if (!hasReadTags_)
      tags_ = byml::readTagTable(overlay_.rootOf(overlay_.tablePath("Tag"), Side::Modded));
    hasReadTags_ = true;
    if (overlay_.tablePath("Tag").empty()) overlay_.skip("the rows of actors", "Tag");
    const byml::Value tags = tags_ ? tags_->root().find(byml::kActorTags) : byml::Value();
    if (!tags || tags.find(actor_)) return;
    if (const auto model = ifAllModels([&](auto& one) { return tags.find(one).size() > 0; })) {
      reportMissing("Tag",
                    lw::format("this new actor is not in Tag, so the game would not know "
                               "what kind of thing it is; give it the tags of {}, as {} does",
                               lw::quoted(*model), advice("'xlink clone'", "“Clone an actor”")));
    }
  }

  void reportMissing(std::string_view table, std::string message) {
    overlay_.report({{Severity::Warning, overlay_.shown(pack_), std::move(message)},
                     "row-missing",
                     {},
                     std::string(table),
                     actor_});
  }

  void compare(const Repeat& repeat) {
    const PackValues::Value value = modded_.valueAt(pack_, repeat.way);
    // A price of -1 is none.
    if (!value.isKnown || value.yaml == "-1" || (value.yaml.empty() && !repeat.hasNoDefault))
      return;
    const bool isOwn = overlay_.game().locate(pack_).has_value();
    const bool isEdited = !isOwn || game_.valueAt(pack_, repeat.way) != value;
    const std::string& table = overlay_.tablePath(repeat.table);
    // The game's table is read only if the mod has changed the value on one side.
    if (!isEdited && !overlay_.changed().contains(table)) return;
    if (table.empty()) overlay_.skip("rows against packs", repeat.table);
    const byml::Value row = rowIn(overlay_.rowsOf(repeat.table, Side::Modded), actor_);
    const std::string cell = yamlOfCell(row.find(repeat.column));
    if (!row || cellAgrees(value.yaml, cell)) return;

    const Overlay::Rows* gameRows = overlay_.rowsOf(repeat.table, Side::Game);
    if (gameRows == nullptr) {
      overlay_.skip("rows against packs", repeat.table);
      return;
    }
    bool isExact = true;
    for (const std::string& model : models()) {
      const std::string theirs = game_.valueAt(packOfActorNamed(model), repeat.way).yaml;
      const byml::Value theirRow = rowIn(gameRows, model);
      const std::string theirCell = yamlOfCell(theirRow.find(repeat.column));
      if (!theirRow || theirs.empty() || cellAgrees(theirs, theirCell)) continue;
      // The game's own row is no plain copy, so all that can be said is that it was left behind.
      if (theirs == value.yaml || theirCell != cell) return;
      isExact = false;
    }
    reportOdds(repeat, value, cell, isEdited && isExact);
  }

  void reportOdds(const Repeat& repeat, const PackValues::Value& value, const std::string& cell,
                  bool followsPack) {
    const std::string& table = overlay_.tablePath(repeat.table);
    const auto shown = [](const std::string& yaml) { return yaml.empty() ? "none" : yaml; };
    const bool isInMod = overlay_.changed().contains(pack_);
    Finding finding = {
        {Severity::Warning, overlay_.shown(isInMod ? pack_ : table),
         lw::format("the row {} of {} has {} {}, but {} has {}, and the game may use either; {}",
                    lw::quoted(actor_), repeat.table, repeat.column, shown(cell),
                    value.file.empty() ? "the pack" : "the pack's " + value.file, shown(value.yaml),
                    followsPack ? "update the row" : "change both")},
        "row-at-odds",
        {},
        lw::format("{} {}", repeat.table, repeat.column),
        actor_};
    const std::string path = yamlString(lw::format("{}/{}", rowPath(actor_), repeat.column));
    if (followsPack) {
      finding.fix = {lw::format("set {} of {} to {} in {}", repeat.column, lw::quoted(actor_),
                                shown(value.yaml), repeat.table),
                     {{Mend::Kind::Edit, table,
                       value.yaml.empty() ? lw::format("{{remove: {}}}", path)
                                          : lw::format("{{set: {}, to: {}}}", path, value.yaml)}}};
    }
    overlay_.report(std::move(finding));
  }

  Overlay& overlay_;
  PackValues modded_;
  PackValues game_;
  std::string pack_;
  std::string actor_;
  bool hasReadTags_ = false;
  std::optional<byml::Document> tags_;
};

}  // namespace

void checkActors(Overlay& overlay, const std::set<std::string>& packs) {
  ActorRule rule(overlay);
  std::set<std::string> all = rule.packsWithChangedRows();
  std::erase_if(all, [&](const std::string& pack) { return overlay.changed().contains(pack); });
  all.insert(packs.begin(), packs.end());
  for (const std::string& pack : all) rule.check(pack);
}

}  // namespace lw::audit
