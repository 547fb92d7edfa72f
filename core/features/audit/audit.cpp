#include "features/audit/audit.h"

#include <algorithm>

#include "base/format.h"
#include "base/hash.h"
#include "base/unpack_limits.h"
#include "features/audit/actors.h"
#include "features/audit/banks.h"
#include "features/audit/links.h"
#include "features/audit/paths.h"
#include "features/audit/rows.h"
#include "features/param/paths.h"
#include "formats/byml/file/byml_model.h"
#include "game/names.h"

namespace lw::audit {
namespace {

using archive::Sarc;

const Sarc* sarcOf(const ModelPtr& model) {
  const auto* archive = dynamic_cast<const ArchiveModel*>(model.get());
  return archive != nullptr ? &archive->sarc() : nullptr;
}

// Those that the rules come back to.
bool isConsulted(const std::string& path) {
  const std::string name = canonicalName(path);
  return path.starts_with("RSDB/") || std::ranges::count(kSharedPacks, path) > 0 ||
         name == kEffects.database || name == kEffects.list || name == kSounds.database ||
         name == kSounds.list;
}

std::vector<std::string> membersLost(const Sarc& pack, const Sarc* original) {
  std::vector<std::string> lost;
  if (original == nullptr) return lost;
  for (const Sarc::Member& member : original->members()) {
    if (pack.find(member.name) == nullptr) lost.push_back(member.name);
  }
  return lost;
}

}  // namespace

class Audit::Rules {
 public:
  Rules(Overlay own, Use use)
      : overlay(std::move(own)), paths_(overlay, use == Use::Build), links_(overlay) {}

  Overlay overlay;

  bool take(const std::string& path, const Blend::Result& file) {
    if (file.stored && file.stored == file.original) return true;
    overlay.add(path, file.stored);
    isRead_ = paths_.check(path);
    if (!file.stored) return isRead_;
    spent_ = 0;
    const Spot spot = {path, "", overlay.shown(path)};
    const Versions versions = checkContent(overlay, spot, *file.stored, file.original);
    // Without its original, nothing tells the mod's faults in a file from the game's.
    const bool isLeftOut = overlay.isTotk() && isRead_ && overlay.isLeftOut(path);
    const bool hasLinks =
        isPack(path) || dynamic_cast<const byml::BymlModel*>(versions.modded.get()) != nullptr;
    if (isLeftOut && hasLinks) overlay.skip("references", path);
    followsLinks_ = overlay.isTotk() && isRead_ && !isLeftOut;

    Problems problems;
    collect(problems, spot.shown, [&] {
      if (overlay.isTotk() && isRead_) takeWhole(spot, versions);
      descend(spot, versions, 0);
    });
    overlay.report(findingsOf(std::move(problems), "damage"));
    return isRead_;
  }

  void finish() {
    checkCopies();
    if (!overlay.isTotk()) return;
    links_.finish();
    checkActors(overlay, actorPacks_);
    for (const Medium* medium : {&kEffects, &kSounds}) {
      checkLostKeys(overlay, *medium);
      checkBanks(overlay, *medium);
    }
  }

 private:
  struct Copy {
    std::string pack;
    uint64_t hash = 0;
  };

  void takeWhole(const Spot& spot, const Versions& file) {
    if (isConsulted(spot.file)) {
      overlay.keep(spot.file, Side::Modded, file.modded);
      overlay.keep(spot.file, Side::Game, file.original);
    }
    if (spot.file.starts_with("RSDB/") || spot.file.starts_with("GameData/"))
      checkRows(overlay, spot.file, file);
    const Sarc* pack = sarcOf(file.modded);
    if (pack != nullptr && isPack(spot.file)) checkPack(spot, *pack, sarcOf(file.original));
    if (pack == nullptr) takeLinks(spot, file, nullptr);
  }

  void takeLinks(const Spot& spot, const Versions& file, const Sarc* pack) {
    if (followsLinks_ && dynamic_cast<const byml::BymlModel*>(file.modded.get()) != nullptr)
      links_.take(spot, file, pack);
  }

  void checkPack(const Spot& spot, const Sarc& pack, const Sarc* original) {
    const std::string name(fileNameOf(spot.file));
    const std::string main = param::actorResource(name.substr(0, name.find('.')));
    const bool hasMain = pack.find(main) != nullptr;
    if (actorOfPack(spot.file).empty()) {
      const std::string meant = param::packOfActor(main);
      if (hasMain && !overlay.game().locate(spot.file) && !overlay.isListed(spot.file)) {
        paths_.reportMisplaced(spot.file, {&meant, 1});
        isRead_ = followsLinks_ = false;
      }
    } else if (hasMain) {
      actorPacks_.insert(spot.file);
    } else if (original == nullptr || original->find(main) != nullptr) {
      overlay.report({{Severity::Error, spot.shown,
                       lw::format("this pack has no {}, which the game loads first, so it would "
                                  "crash or leave the actor out; give the actor's own ActorParam "
                                  "that name",
                                  main)},
                      "actor-param",
                      {},
                      "none"});
    }
    const std::vector<std::string> lost = membersLost(pack, original);
    if (lost.empty() || std::ranges::count(kSharedPacks, spot.file) == 0) return;
    overlay.report({{Severity::Warning, spot.shown,
                     lw::format("this lacks {} that any actor may need ({}), so the game may "
                                "crash; make the change again in the game's own pack",
                                counted(lost.size(), "member"), joined(lost, 2))},
                    "reference"});
  }

  void descend(const Spot& spot, const Versions& file, size_t depth) {
    const Sarc* pack = sarcOf(file.modded);
    const Sarc* original = sarcOf(file.original);
    if (pack == nullptr) return;
    const bool holdsFiles = depth == 0 && isPack(spot.file);
    // What a pack has lost, an unchanged member may still name.
    const bool hasLost = holdsFiles && followsLinks_ && !membersLost(*pack, original).empty();
    for (const Sarc::Member& member : pack->members()) {
      spend(member, depth);
      const Sarc::Member* was = original != nullptr ? original->find(member.name) : nullptr;
      const bool isSame = was != nullptr && was->content == member.content;
      if (isSame && !hasLost) continue;
      const Spot inner = {spot.file, member.name, spot.shown + "//" + member.name};
      const Versions versions =
          checkContent(overlay, inner, member.content,
                       was != nullptr ? std::optional(was->content) : std::nullopt);
      if (holdsFiles)
        takeLinks(inner, {versions.modded, hasLost ? nullptr : versions.original}, pack);
      if (holdsFiles && !isSame && isRead_)
        copies_[member.name].push_back({spot.file, digestOf(member.content)});
      descend(inner, versions, depth + 1);
    }
  }

  // Members can share their bytes, so that a tiny file may have billions of paths through it.
  void spend(const Sarc::Member& member, size_t depth) {
    constexpr size_t kCostOfMember = 4096;
    spent_ += kCostOfMember + member.content.size();
    if (depth >= archive::kMaxLayers || spent_ > 2 * archive::kMaxUnpackedSize)
      throw Error("this archive holds too much, or nests too deep");
  }

  Bytes memberOf(const std::string& pack, const std::string& member) const {
    const Bytes bare = overlay.readBare(pack, Side::Modded).value_or("");
    return Bytes(Sarc(bare).member(member).content);
  }

  // A copy that the mod leaves as the game has it is for Copies to name.
  void checkCopies() {
    const Catalogue& catalogue = overlay.project().catalogue();
    for (const auto& [member, copies] : copies_) {
      std::map<uint64_t, std::string> distinct;
      for (const Copy& copy : copies) distinct.try_emplace(copy.hash, copy.pack);
      if (distinct.size() < 2) continue;
      const auto theirs = catalogue.get<ArchiveFormat>().game.member(member);
      std::map<std::string, Bytes> edits;
      for (const auto& [hash, pack] : distinct) {
        Bytes content = memberOf(pack, member);
        const auto isSame = [&](ByteView other) { return sameMeaning(catalogue, other, content); };
        if (theirs && isSame(theirs->stored)) continue;
        if (std::ranges::none_of(edits, [&](const auto& one) { return isSame(one.second); }))
          edits.emplace(pack, std::move(content));
      }
      if (edits.size() < 2) continue;
      Finding finding = {
          {Severity::Warning, overlay.shown(edits.begin()->first) + "//" + member,
           lw::format("this differs from its copy in {}, and the game uses whichever "
                      "it loads first for both; make them the same, or give one a new "
                      "name",
                      edits.rbegin()->first)},
          "copies",
          {},
          "differ",
          member};
      finding.copiedMember = member;
      for (const auto& [pack, content] : edits) finding.versionsIn.push_back(pack);
      overlay.report(std::move(finding));
    }
  }

  PathRule paths_;
  LinkRule links_;
  std::set<std::string> actorPacks_;
  std::map<std::string, std::vector<Copy>> copies_;

  // Of the file in hand.
  bool isRead_ = true;
  bool followsLinks_ = false;
  uint64_t spent_ = 0;
};

Audit::Audit(Project& project, const Mount& game, std::vector<Ingredient> ingredients,
             Overlay::Rebuild rebuild, Use use)
    : rules_(std::make_unique<Rules>(
          Overlay(project, game, std::move(ingredients), std::move(rebuild)), use)) {}

Audit::~Audit() = default;

Overlay& Audit::overlay() { return rules_->overlay; }

bool Audit::take(const std::string& gamePath, const Blend::Result& file) {
  return rules_->take(gamePath, file);
}

Findings Audit::finish(Overlay::Gaps& gaps) {
  rules_->finish();
  const Overlay::Gaps& own = overlay().gaps();
  gaps.unchecked.insert(own.unchecked.begin(), own.unchecked.end());
  gaps.lacking.insert(own.lacking.begin(), own.lacking.end());
  return overlay().takeFindings();
}

}  // namespace lw::audit
