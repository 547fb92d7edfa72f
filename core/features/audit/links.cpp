#include "features/audit/links.h"

#include <algorithm>

#include "base/crc32.h"
#include "base/format.h"
#include "features/audit/banks.h"
#include "features/param/paths.h"

namespace lw::audit {
namespace {

using references::Kind;
using references::Role;
using references::Thing;

// Nearly all source paths of these types name a file that ships. Many others name none.
constexpr auto kShippedTypes =
    std::to_array<std::string_view>({".ainb", ".asb", ".bfevfl", ".bphcl", ".bphhb"});

// An actor names files of these classes, but none ships: their values are in its rows.
constexpr auto kUnshippedClasses = std::to_array<std::string_view>(
    {"engine__actor__ActorName", "engine__actor__ActorSystemSetting", "game__actor__LifeCondition",
     "game__actor__PreActorSetting", "game__component__ActorGameDataSetting"});

void gatherThings(const Model& model, std::string_view name, std::set<Thing>& things) {
  references::referencesIn(model, name, [&](const Thing& thing, Role /*role*/) {
    things.insert(thing);
    return false;
  });
}

std::string guessAmong(std::string_view name, const std::vector<std::string_view>& known,
                       std::string_view otherwise) {
  const std::string guess = didYouMean(name, known);
  return guess.empty() ? lw::format("; {}", otherwise) : guess;
}

}  // namespace

void LinkRule::take(const Spot& spot, const Versions& file, const archive::Sarc* pack) {
  classes_.emplace(param::classOfFile(spot.name()));
  std::set<Thing> known;
  if (file.original) gatherThings(*file.original, spot.name(), known);
  const auto isNew = [&](const Thing& thing, Role role) {
    const bool isAtHand =
        thing.kind == Kind::File && pack != nullptr && pack->find(thing.name) != nullptr;
    const bool isNeeded = role == Role::Use || role == Role::Parent ||
                          (role == Role::Entry && thing.kind == Kind::Actor);
    return isNeeded && !isAtHand && known.insert(thing).second && !isThere(thing);
  };
  for (references::Reference& one : references::referencesIn(*file.modded, spot.name(), isNew)) {
    if (!one.isGuess) links_.push_back({spot, std::move(one)});
  }
}

// So far: the mod's later files may still bring it.
bool LinkRule::isThere(const Thing& thing) {
  if (thing.kind == Kind::Actor) {
    const std::string pack = packOfActorNamed(thing.name);
    return overlay_->has(pack) || overlay_->isListed(pack);
  }
  return thing.kind == Kind::File &&
         (sharedMembers().contains(thing.name) || overlay_->has(thing.name) ||
          overlay_->has(thing.name + ".zs"));
}

void LinkRule::finish() {
  for (const Link& link : links_) {
    if (isThere(link.reference.thing)) continue;
    switch (link.reference.thing.kind) {
      case Kind::File: checkFile(link); break;
      case Kind::Actor: checkActor(link); break;
      case Kind::ELinkUser:
      case Kind::SLinkUser: checkUser(link); break;
      case Kind::EffectBank:
      case Kind::SoundBank: checkBank(link); break;
      default: break;
    }
  }
}

const HashSet<std::string>& LinkRule::sharedMembers() {
  if (shared_) return *shared_;
  shared_.emplace();
  for (const std::string_view name : kSharedPacks) {
    const std::string path(name);
    overlay_->addEarly(path);
    const ModelPtr pack = overlay_->open(path, Side::Modded);
    const auto* archive = dynamic_cast<const ArchiveModel*>(pack.get());
    if (archive == nullptr) {
      if (overlay_->has(path) || overlay_->isListed(path) || overlay_->sizeTable() == nullptr)
        lackingShared_ = path;
      continue;
    }
    for (const archive::Sarc::Member& member : archive->sarc().members()) {
      shared_->insert(member.name);
      classes_.emplace(param::classOfFile(member.name));
    }
  }
  return *shared_;
}

const LinkRule::Origin& LinkRule::originOf(const Link& link) {
  if (origin_.pack == link.spot.file) return origin_;
  origin_ = {link.spot.file};
  if (link.spot.member.empty()) return origin_;
  const Catalogue& catalogue = overlay_->project().catalogue();
  for (const std::string& path : overlay_->originsOf(link.spot.file)) {
    const Bytes bare = overlay_->readBare(path, Side::Game).value_or("");
    Problems notTheMods;
    collect(notTheMods, path, [&] {
      const archive::Sarc pack(bare);
      for (const archive::Sarc::Member& member : pack.members()) {
        origin_.members.insert(member.name);
        classes_.emplace(param::classOfFile(member.name));
        File file = {member.name, {}, {}, Bytes(member.content)};
        if (const ModelPtr model = catalogue.readAny(file))
          gatherThings(*model, member.name, origin_.named);
      }
    });
  }
  return origin_;
}

// Whether the game's own pack names the same thing, and has it no more than the mod's does.
bool LinkRule::isInherited(const Link& link) {
  const Origin& origin = originOf(link);
  const Thing& thing = link.reference.thing;
  return origin.named.contains(thing) && !origin.members.contains(thing.name);
}

// A pack leaves out what only an overridden value names.
bool LinkRule::isInEffect(const Link& link) {
  const std::string& pack = link.spot.file;
  if (actorOfPack(pack).empty()) return true;
  if (inEffect_.first != pack) inEffect_ = {pack, values_.stringsOf(pack)};
  return inEffect_.second.contains(link.reference.spelling);
}

bool LinkRule::mustBeFile(const Link& link) {
  const std::string& name = link.reference.thing.name;
  if (std::ranges::count(kUnshippedClasses, param::classOfFile(name)) > 0) return false;
  if (link.reference.spelling.starts_with('?') || originOf(link).members.contains(name))
    return true;
  if (name.ends_with(".bgyml")) return classes_.contains(std::string(param::classOfFile(name)));
  return std::ranges::any_of(kShippedTypes, [&](auto type) { return name.ends_with(type); });
}

void LinkRule::checkFile(const Link& link) {
  const std::string& name = link.reference.thing.name;
  const bool isParent = link.reference.role == Role::Parent;
  const bool isOfActor = !actorOfPack(link.spot.file).empty();
  // Which other packs are loaded with any but an actor's is not known.
  if (!isOfActor && overlay_->isListed(name)) return;
  if (!isParent && (!mustBeFile(link) || !isInEffect(link))) return;
  if (isInherited(link)) return;
  if (!lackingShared_.empty()) {
    if (!overlay_->has(lackingShared_)) overlay_->skip("references", lackingShared_);
    return;
  }
  const std::vector<std::string> holders = overlay_->project().gameMembers().packsHolding(name);
  if (!isOfActor && !holders.empty() && holders != std::vector{link.spot.file}) return;
  if (holders.empty() && overlay_->isListed(name)) {
    overlay_->skip("references", "some files that its size table lists");
    return;
  }

  const std::string remedy = holders.empty()
                                 ? "correct the path, or add that file"
                                 : lw::format("copy it in from the game's {}", holders.front());
  report(link, isParent && isOfActor ? Severity::Error : Severity::Warning,
         isParent ? "parent" : "reference",
         lw::format("{}, which is {}, so {}; {}", name,
                    holders.empty() ? "nowhere in the mod or the game" : "not in this pack",
                    isParent ? "all that it inherits is lost and the game may crash"
                             : "the game may crash when it loads this",
                    remedy));
}

void LinkRule::checkActor(const Link& link) {
  const std::string& actor = link.reference.thing.name;
  const std::string pack = packOfActorNamed(actor);
  const Overlay::Rows* rows = overlay_->rowsOf("ActorInfo", Side::Game);
  if (rows == nullptr && overlay_->sizeTable() == nullptr) {
    overlay_->skip("references", "ActorInfo");
    return;
  }
  if ((rows != nullptr && rows->contains(actor)) || !isInEffect(link) || isInherited(link)) return;
  report(link, Severity::Warning, "actor",
         lw::format("the actor {}, which has no pack, so it would never appear; correct the name, "
                    "or add {}",
                    lw::quoted(actor), pack));
}

void LinkRule::checkUser(const Link& link) {
  const Thing& thing = link.reference.thing;
  const Medium& medium = thing.kind == Kind::ELinkUser ? kEffects : kSounds;
  const std::string& path = overlay_->find(std::string(medium.database));
  if (path.empty()) overlay_->skip("user names", lw::format("the {} database", medium.module));
  const xlink::DatabaseModel* database = openDatabase(*overlay_, medium, Side::Modded);
  if (database == nullptr) return;
  const std::vector<xlink::User>& users = database->database().users;
  if (std::ranges::find(users, crc32(thing.name), &xlink::User::hash) != users.end()) return;

  // The game's own actors name some users that it does not have.
  const std::string column = lw::format("{}UserName", medium.module);
  for (const byml::Value row : overlay_->rootOf(overlay_->tablePath("ActorInfo"), Side::Game)) {
    if (row.find(column).string() == thing.name) return;
  }
  if (isInherited(link)) return;
  std::vector<std::string_view> names;
  for (const xlink::User& user : users) {
    if (user.name) names.push_back(database->store()[*user.name]);
  }
  report(link, Severity::Warning, "user",
         lw::format("the user {}, which is not in the {} database, so it would have no {}s{}",
                    lw::quoted(thing.name), medium.module, medium.asset,
                    guessAmong(thing.name, names, "correct the name, or add that user")));
}

void LinkRule::checkBank(const Link& link) {
  const std::string file = references::fileOf(link.reference.thing).value();
  if (overlay_->has(file) || overlay_->has(file + ".zs") || overlay_->isListed(file)) return;
  if (overlay_->sizeTable() == nullptr) {
    overlay_->skip("banks", "its size table");
    return;
  }
  report(link, Severity::Warning, "bank",
         lw::format("the bank {}, which is nowhere in the mod or the game, so nothing of it would "
                    "play; correct the name, or add {}.zs",
                    lw::quoted(link.reference.thing.name), file));
}

void LinkRule::report(const Link& link, Severity severity, std::string_view rule,
                      std::string_view rest) {
  const references::Reference& reference = link.reference;
  // A table or a map may name many actors that are not there.
  const bool isActor = reference.thing.kind == Kind::Actor;
  overlay_->report({{severity, link.spot.shown, lw::format("{} names {}", reference.path, rest)},
                    std::string(rule),
                    {},
                    isActor ? link.spot.file
                            : lw::format("{} {}", references::nounOf(reference.thing.kind),
                                         reference.thing.name),
                    isActor ? reference.thing.name : ""});
}

}  // namespace lw::audit
