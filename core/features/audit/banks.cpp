#include "features/audit/banks.h"

#include <algorithm>
#include <cctype>

#include "base/crc32.h"
#include "base/format.h"
#include "features/references/references.h"
#include "formats/byml/edit/path.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/yaml/printer.h"
#include "formats/xlink/parts.h"
#include "game/names.h"

namespace lw::audit {
namespace {

using Names = std::set<std::string_view>;

// The values of one parameter, throughout a user.
Names namesIn(const xlink::User& user, const xlink::Store& store, xlink::StringId parameter) {
  Names names;
  const auto gather = [&](xlink::SetId set) {
    for (const xlink::Param& one : store[set]) {
      if (one.name == parameter && one.kind == xlink::ValueKind::String)
        names.insert(store[one.string()]);
    }
  };
  gather(user.params);
  for (const xlink::CallTable& table : user.tables) gather(table.params);
  names.erase("");
  names.erase(references::kSilence);
  return names;
}

// A sound bank is not taken apart. It has the name of each of its sounds as a string.
bool holdsWord(ByteView bytes, std::string_view word) {
  const auto isLetter = [&](size_t at) {
    return at < bytes.size() &&
           (std::isalnum(static_cast<unsigned char>(bytes[at])) != 0 || bytes[at] == '_');
  };
  for (size_t at = bytes.find(word); at != ByteView::npos; at = bytes.find(word, at + 1)) {
    if (!isLetter(at + word.size())) return true;
  }
  return false;
}

std::string quotedNames(const Names& names) {
  std::vector<std::string> all;
  for (const std::string_view name : names) all.push_back(lw::quoted(name));
  return joined(all, 3);
}

class BankRule {
 public:
  BankRule(Overlay& overlay, const Medium& medium, const xlink::DatabaseModel& now,
           const xlink::DatabaseModel& before)
      : overlay_(overlay),
        medium_(medium),
        isEffects_(medium.module == kEffects.module),
        store_(now.store()),
        assetKey_(now.store().intern(references::kAssetParameter)),
        groupKey_(now.store().intern(references::kGroupParameter)),
        database_(overlay.find(std::string(medium.database))),
        listPath_(overlay.find(std::string(medium.list))),
        list_(overlay.rootOf(listPath_, Side::Modded)),
        entries_(entriesOf(list_)),
        gameEntries_(entriesOf(overlay.rootOf(listPath_, Side::Game))) {
    for (const xlink::User& user : before.database().users) {
      gameUsers_.emplace(user.hash, &user);
      for (const std::string_view name : namesIn(user, store_, assetKey_))
        players_[name].push_back(user.hash);
      groups_.merge(namesIn(user, store_, groupKey_));
    }
  }

  void check(const xlink::User& user) {
    const auto found = gameUsers_.find(user.hash);
    const xlink::User* theirs = found != gameUsers_.end() ? found->second : nullptr;
    const byml::Value entry = entryIn(entries_, user.hash);
    const bool hasSameBanks = byml::sameValue(entry, entryIn(gameEntries_, user.hash));
    if (theirs != nullptr && hasSameBanks && user.params == theirs->params &&
        user.tables == theirs->tables) {
      return;
    }
    user_ = xlink::displayName(user, store_);
    checkGroups(user);

    Names assets = namesIn(user, store_, assetKey_);
    // What the game's user plays is the game's affair, unless the mod takes its bank away.
    if (theirs != nullptr) {
      Names old = namesIn(*theirs, store_, assetKey_);
      std::erase_if(assets, [&](std::string_view name) { return old.contains(name); });
      if (!hasSameBanks) {
        Names unbanked = old;
        dropThoseIn(banksOf(entryIn(gameEntries_, user.hash)), Side::Game, unbanked);
        for (const std::string_view name : namesIn(user, store_, assetKey_)) {
          if (old.contains(name) && !unbanked.contains(name)) assets.insert(name);
        }
      }
    }
    if (!assets.empty()) checkAssets(user, entry, std::move(assets));
  }

 private:
  using Entries = HashMap<uint32_t, byml::Value>;

  Entries entriesOf(byml::Value list) const {
    Entries entries;
    for (const byml::Value entry : list.find(medium_.entries))
      entries.emplace(crc32(entry.key()), entry);
    return entries;
  }

  static byml::Value entryIn(const Entries& entries, uint32_t user) {
    const auto found = entries.find(user);
    return found != entries.end() ? found->second : byml::Value();
  }

  std::string pathOfBank(std::string_view name) const {
    using references::Kind;
    if (name.ends_with(".bars")) name = name.substr(0, name.rfind('.'));
    const std::string bare =
        references::fileOf({isEffects_ ? Kind::EffectBank : Kind::SoundBank, std::string(name)})
            .value();
    return overlay_.has(bare) ? bare : bare + ".zs";
  }

  std::vector<std::string> banksOf(byml::Value entry) const {
    std::vector<std::string> banks;
    if (entry.type() == byml::Type::String) banks.push_back(pathOfBank(entry.string()));
    for (const byml::Value name : entry.find("Bars")) banks.push_back(pathOfBank(name.string()));
    return banks;
  }

  std::vector<std::string> banksOfMod() const {
    std::vector<std::string> banks;
    for (const std::string& path : overlay_.changed()) {
      if (hasEnding(uncompressedName(path), isEffects_ ? ".esetb.byml" : ".bars"))
        banks.push_back(path);
    }
    return banks;
  }

  // Null if the bank cannot be read. Only the names are kept, as a bank is large.
  const std::set<std::string>* effectsIn(const std::string& bank, Side side) {
    const auto [entry, isNew] = effects_.try_emplace({bank, side});
    std::optional<Bytes> bare = isNew ? overlay_.readBare(bank, side) : std::nullopt;
    Problems saidElsewhere;
    collect(saidElsewhere, bank, [&] {
      if (!bare) return;
      const ModelPtr model =
          overlay_.project().catalogue().get<byml::BymlFormat>().read(bank, std::move(*bare));
      entry->second.emplace();
      for (const byml::Value name : byml::BymlModel::of(*model).root().find("Esets"))
        entry->second->emplace(name.string());
    });
    return entry->second ? &*entry->second : nullptr;
  }

  // Gives whether all of the banks that exist could be read.
  bool dropThoseIn(std::span<const std::string> banks, Side side, Names& names) {
    bool isSure = true;
    for (const std::string& bank : banks) {
      if (names.empty()) break;
      const std::set<std::string>* effects = isEffects_ ? effectsIn(bank, side) : nullptr;
      const std::optional<Bytes> sounds = isEffects_ ? std::nullopt : overlay_.readBare(bank, side);
      std::erase_if(names, [&](std::string_view name) {
        return effects != nullptr ? effects->contains(std::string(name))
                                  : sounds && holdsWord(*sounds, name);
      });
      if (effects != nullptr || sounds) continue;
      if (!overlay_.has(bank) && overlay_.isListed(bank)) overlay_.skip("banks", bank);
      isSure = false;
    }
    return isSure;
  }

  // A user of the game plays it with no bank, or with the same banks.
  bool isPlayedAlike(std::string_view asset, uint32_t user, byml::Value entry) const {
    const auto found = players_.find(asset);
    return found != players_.end() && std::ranges::any_of(found->second, [&](uint32_t player) {
             const byml::Value theirs = entryIn(gameEntries_, player);
             return player != user && (!theirs || byml::sameValue(theirs, entry));
           });
  }

  bool isStream(std::string_view sound) {
    return overlay_.has(lw::format("Sound/Resource/Stream/{}.bwav", sound));
  }

  // Some notes on this engine have the list of sound banks by the actor's name.
  byml::Value entryOfActorWith(const std::string& user) {
    for (const byml::Value row : overlay_.rootOf(overlay_.tablePath("ActorInfo"), Side::Modded)) {
      if (row.find("SLinkUserName").string() != user) continue;
      const uint32_t actor = crc32(row.find(references::kRowKey).string());
      if (!gameEntries_.contains(actor) && entries_.contains(actor)) return entries_.at(actor);
    }
    return {};
  }

  void checkAssets(const xlink::User& user, byml::Value entry, Names assets) {
    if (listPath_.empty()) overlay_.skip("banks", medium_.listName);
    if (!entry && !isEffects_ && list_) entry = entryOfActorWith(user_);
    std::erase_if(assets, [&](std::string_view name) {
      return isPlayedAlike(name, user.hash, entry) || (!isEffects_ && isStream(name));
    });
    std::vector<std::string> banks = banksOf(entry);
    for (const byml::Value name : list_.find("StaticEsetb"))
      banks.push_back(pathOfBank(name.string()));
    if (!dropThoseIn(banks, Side::Modded, assets) || assets.empty()) return;

    Names unknown = assets;
    std::erase_if(unknown, [&](std::string_view name) { return players_.contains(name); });
    if (!dropThoseIn(banksOfMod(), Side::Modded, unknown)) return;
    if (!unknown.empty()) {
      warn("asset-unknown",
           lw::format("the user {} plays the {} {}, which is new to the game and comes with no "
                      "bank, so nothing would play{}",
                      lw::quoted(user_), medium_.asset, quotedNames(unknown),
                      guessOf(*unknown.begin())));
    }
    std::erase_if(assets, [&](std::string_view name) { return unknown.contains(name); });
    if (assets.empty() || !list_) return;
    if (!entry) {
      reportNoEntry(user, assets);
      return;
    }
    if (isAlwaysLoaded(assets)) return;
    warn("asset-unbanked",
         lw::format("the user {} plays the {} {}, which is in none of its banks, so nothing would "
                    "play; {}",
                    lw::quoted(user_), medium_.asset, quotedNames(assets),
                    isEffects_ ? "copy it into " + banks.front()
                               : "add the bank that has it to the user's entry in BarslistPack"));
  }

  // Nothing lists the sound banks that are always loaded. A sound is taken to be in one if a user
  // of the game plays it without having it.
  bool isAlwaysLoaded(Names& sounds) {
    if (isEffects_) return false;
    std::erase_if(sounds, [&](std::string_view name) {
      const auto found = players_.find(name);
      if (found == players_.end()) return false;
      Names one = {name};
      dropThoseIn(banksOf(entryIn(gameEntries_, found->second.front())), Side::Game, one);
      return !one.empty();
    });
    return sounds.empty();
  }

  std::string guessOf(std::string_view name) const {
    std::vector<std::string_view> known;
    for (const auto& [asset, users] : players_) known.push_back(asset);
    const std::string guess = didYouMean(name, known);
    return guess.empty() ? "; correct the name, or add a bank that has it" : guess;
  }

  // As YAML, the entries that would give a user all of these: a bank of its own name, or else those
  // of the game's users that play them.
  std::set<std::string> fittingEntries(const Names& assets) {
    Names left = assets;
    const std::string own = pathOfBank(user_);
    if (overlay_.has(own)) dropThoseIn({&own, 1}, Side::Modded, left);
    if (left.empty())
      return {isEffects_ ? yamlString(user_)
                         : lw::format("{{Bars: [{}]}}", yamlString(user_ + ".bars"))};
    std::set<std::string> fitting;
    const auto first = players_.find(*assets.begin());
    if (first == players_.end()) return fitting;
    for (const uint32_t player : first->second) {
      const bool playsAll = std::ranges::all_of(assets, [&](std::string_view name) {
        const auto found = players_.find(name);
        return found != players_.end() && std::ranges::count(found->second, player) > 0;
      });
      const byml::Value entry = entryIn(gameEntries_, player);
      if (playsAll && entry) fitting.insert(byml::printValue(entry));
    }
    return fitting;
  }

  void reportNoEntry(const xlink::User& user, Names assets) {
    if (isAlwaysLoaded(assets)) return;
    const std::set<std::string> fitting =
        user.name ? fittingEntries(assets) : std::set<std::string>();
    std::optional<Fix> fix;
    if (fitting.size() == 1) {
      const std::string& value = *fitting.begin();
      const std::string path = lw::format("/{}/{}", medium_.entries, byml::edit::keyStep(user_));
      fix = {lw::format("give {} the entry {} in {}", lw::quoted(user_), value, medium_.listName),
             {{Mend::Kind::Edit, listPath_,
               lw::format("{{set: {}, to: {}}}", yamlString(path), value)}}};
      if (isEffects_ && value == yamlString(user_)) listOwnBank(*fix);
    }
    warn("user-unlisted",
         lw::format("the user {} has no entry in {}, so the game would load no bank for the {} {}; "
                    "add one under {}",
                    lw::quoted(user_), medium_.listName, medium_.asset, quotedNames(assets),
                    medium_.entries),
         std::move(fix));
  }

  void listOwnBank(Fix& fix) {
    // The list is sorted, ignoring case. Users come in that order, so each goes after the last.
    std::string place;
    for (const byml::Value bank : list_.find(references::kEffectBankList)) {
      if (bank.string() == user_) return;
      if (place.empty() && lowerCase(bank.string()) > lowerCase(user_))
        place = ", before: " + yamlString("=" + byml::edit::keyStep(bank.string()));
    }
    fix.mends.push_back({Mend::Kind::Edit, listPath_,
                         lw::format("{{add: /{}, items: [{}]{}}}", references::kEffectBankList,
                                    yamlString(user_), place)});
  }

  void checkGroups(const xlink::User& user) {
    Names groups = namesIn(user, store_, groupKey_);
    std::erase_if(groups, [&](std::string_view name) { return groups_.contains(name); });
    for (const std::string& path : overlay_.changed()) {
      if (groups.empty()) return;
      if (!path.starts_with(isEffects_ ? "Effect/" : "Sound/") || path == listPath_) continue;
      const Bytes bare = overlay_.readBare(path, Side::Modded).value_or("");
      std::erase_if(groups, [&](std::string_view name) { return holdsWord(bare, name); });
    }
    if (groups.empty()) return;
    const std::string guess =
        didYouMean(*groups.begin(), std::vector(groups_.begin(), groups_.end()));
    warn("group-unknown",
         lw::format("the user {} has the group {}, which is new to the game, so its {}s may not "
                    "play{}",
                    lw::quoted(user_), quotedNames(groups), medium_.asset,
                    guess.empty() ? "; use one of the game's groups" : guess));
  }

  void warn(std::string_view rule, std::string message, std::optional<Fix> fix = {}) {
    const std::string& file = overlay_.changed().contains(database_) ? database_ : listPath_;
    overlay_.report({{Severity::Warning, overlay_.shown(file), std::move(message)},
                     std::string(rule),
                     std::move(fix),
                     database_,
                     user_});
  }

  Overlay& overlay_;
  const Medium& medium_;
  bool isEffects_;
  const xlink::Store& store_;
  xlink::StringId assetKey_;
  xlink::StringId groupKey_;
  std::string database_;
  std::string listPath_;
  byml::Value list_;
  Entries entries_;
  Entries gameEntries_;
  HashMap<uint32_t, const xlink::User*> gameUsers_;
  HashMap<std::string_view, std::vector<uint32_t>> players_;  // the game's, of each asset
  Names groups_;
  std::map<std::pair<std::string, Side>, std::optional<std::set<std::string>>> effects_;
  std::string user_;
};

}  // namespace

void checkBanks(Overlay& overlay, const Medium& medium) {
  const auto isChanged = [&](std::string_view name) {
    return overlay.changed().contains(overlay.find(std::string(name)));
  };
  if (!isChanged(medium.database) && !isChanged(medium.list)) return;
  const xlink::DatabaseModel* now = openDatabase(overlay, medium, Side::Modded);
  const xlink::DatabaseModel* before = openDatabase(overlay, medium, Side::Game);
  if (before == nullptr) overlay.skip("banks", lw::format("the {} database", medium.module));
  if (now == nullptr || before == nullptr) return;
  BankRule rule(overlay, medium, *now, *before);
  std::multimap<std::string, const xlink::User*> users;
  for (const xlink::User& user : now->database().users)
    users.emplace(lowerCase(xlink::displayName(user, now->store())), &user);
  for (const auto& [name, user] : users) rule.check(*user);
}

}  // namespace lw::audit
