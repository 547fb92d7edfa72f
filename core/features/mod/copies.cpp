#include "features/mod/copies.h"

#include <algorithm>
#include <deque>

#include "base/advice.h"
#include "base/format.h"
#include "base/hash.h"

namespace lw {
namespace {

using archive::Sarc;

// Packs are worked out twice, unless they are few enough to keep.
constexpr size_t kMostKept = size_t{16} << 20U;

const GameFiles& gameFilesOf(Project& project) {
  return project.catalogue().get<ArchiveFormat>().game;
}

}  // namespace

Copies::Copies(Project& project, Blend& blend, Combination& outcome, bool changesAll,
               OnlyCopies only)
    : project_(&project),
      blend_(&blend),
      outcome_(&outcome),
      changesAll_(changesAll),
      only_(std::move(only)) {
  const std::vector<std::string> paths = blend.paths();
  size_t done = 0;
  for (const std::string& path : paths) {
    project.report("Reading packs", done++, paths.size());
    // What is wrong with a damaged pack is for a check to say.
    Problems damage;
    if (isPack(path)) collect(damage, path, [&] { survey(path); });
  }
  for (const auto& [member, holders] : holders_) {
    if (!only_.member.empty() && member != only_.member) continue;
    if (outcome.succeeded() && std::ranges::any_of(holders, &Holder::isEdited))
      reconcile(member, holders);
  }
}

Blend::Result Copies::fromBlend(const std::string& gamePath) {
  if (const auto found = kept_.find(gamePath); found != kept_.end()) return found->second;
  Blend::Result result = blend_->resolve(gamePath);
  const size_t size = result.stored.value_or("").size() + result.original.value_or("").size();
  if (isPack(gamePath) && keptSize_ + size <= kMostKept) {
    keptSize_ += size;
    kept_.emplace(gamePath, result);
  }
  return result;
}

void Copies::survey(const std::string& pack) {
  const Catalogue& catalogue = project_->catalogue();
  Blend::Result result = fromBlend(pack);
  if (!result.stored) return;
  const Bytes now = project_->vfs().unwrap(pack, std::move(*result.stored)).bare;
  const Bytes was = result.original ? project_->vfs().unwrap(pack, std::move(*result.original)).bare
                                    : Sarc::create({}, ByteOrder::Little, 1);
  const Sarc after(now);
  const Sarc before(was);
  for (const Sarc::Member& member : before.members()) {
    if (after.find(member.name) == nullptr) removed_[pack].insert(member.name);
  }
  // A clone has most of its members from one pack.
  Bytes donorBytes;
  std::optional<Sarc> donor;
  for (const Sarc::Member& member : after.members()) {
    const Sarc::Member* own = before.find(member.name);
    if (own != nullptr && sameMeaning(catalogue, own->content, member.content)) continue;
    if (own == nullptr && (!donor || donor->find(member.name) == nullptr)) {
      const std::vector<std::string> packs = project_->gameMembers().packsHolding(member.name);
      if (!packs.empty()) {
        donorBytes = project_->vfs().open({project_->game()->locate(packs.front()).value()}).bare;
        donor.emplace(donorBytes);
        donors_.insert(packs.front());
      }
    }
    const Sarc::Member* taken = own == nullptr && donor ? donor->find(member.name) : nullptr;
    const bool isEdited =
        taken == nullptr || !sameMeaning(catalogue, taken->content, member.content);
    holders_[member.name].push_back({pack, result.mods, isEdited, digestOf(member.content)});
  }
}

Bytes Copies::memberOf(const std::string& pack, const std::string& member) {
  const Bytes bare = project_->vfs().unwrap(pack, fromBlend(pack).stored.value()).bare;
  return Bytes(Sarc(bare).member(member).content);
}

// Nothing if they conflict, or if one mod has it two ways, which is not for a merge to undo.
std::optional<Bytes> Copies::mergeEdits(const std::string& member,
                                        std::span<const Holder> holders) {
  if (std::ranges::find(holders, only_.like, &Holder::pack) != holders.end())
    return memberOf(only_.like, member);
  std::map<uint64_t, const Holder*> distinct;
  for (const Holder& holder : holders) {
    if (holder.isEdited) distinct.emplace(holder.hash, &holder);
  }
  std::deque<Bytes> contents;
  std::vector<FileVersion> versions;
  versions.reserve(distinct.size());
  for (const auto& [hash, holder] : distinct)
    versions.push_back(
        {holder->mods.back(), contents.emplace_back(memberOf(holder->pack, member))});
  if (versions.size() == 1) return contents.front();
  std::ranges::sort(versions, {}, &FileVersion::mod);
  if (std::ranges::adjacent_find(versions, {}, &FileVersion::mod) != versions.end())
    return std::nullopt;
  const std::optional<GameFiles::Member> original = gameFilesOf(*project_).member(member);
  return blend_->settle(
      {project_->catalogue(), member,
       original ? std::optional<ByteView>(original->stored) : std::nullopt, versions},
      "//" + member);
}

void Copies::reconcile(const std::string& member, std::span<const Holder> holders) {
  const Holder& first = *std::ranges::find_if(holders, &Holder::isEdited);
  const auto isHeld = [&](const std::string& pack) {
    return std::ranges::find(holders, pack, &Holder::pack) != holders.end() ||
           removed_[pack].contains(member);
  };
  std::vector<std::string> behind = project_->gameMembers().packsHolding(member);
  std::erase_if(behind, isHeld);
  std::vector<std::string> following;
  for (const Holder& holder : holders) {
    if (holder.hash == first.hash && holder.isEdited) continue;
    const bool isOwnChoice = !holder.isEdited && holder.mods == first.mods;
    (isOwnChoice ? behind : following).push_back(holder.pack);
  }
  if (!following.empty()) {
    for (const Holder& holder : holders) {
      if (holder.isEdited) following.push_back(holder.pack);
    }
  }
  if (changesAll_) {
    std::ranges::move(behind, std::back_inserter(following));
    behind.clear();
  }
  if (!behind.empty()) {
    outcome_->problems.push_back(
        {Severity::Warning, first.pack + "//" + member,
         lw::format("this is changed, but the game may load the old copy in {}: {}; {}, or give "
                    "the changed one a new name",
                    counted(behind.size(), "other pack"), joined(behind, 3),
                    advice("--all-copies changes them all", "change all copies"))});
  }
  if (following.empty()) return;
  std::optional<Bytes> merged = mergeEdits(member, holders);
  if (!merged) return;
  const auto shared = std::make_shared<const Bytes>(std::move(*merged));
  for (const std::string& pack : following) replacements_[pack][member] = shared;
}

std::vector<std::string> Copies::morePacks() const {
  std::vector<std::string> packs;
  packs.reserve(replacements_.size());
  for (const auto& [pack, members] : replacements_) packs.push_back(pack);
  return packs;
}

Blend::Result Copies::resolve(const std::string& gamePath) {
  Blend::Result result = fromBlend(gamePath);
  kept_.erase(gamePath);
  const auto found = replacements_.find(gamePath);
  if (found == replacements_.end() || !result.stored) return result;
  File file = project_->vfs().unwrap(gamePath, std::move(*result.stored));
  const ModelPtr pack = project_->catalogue().read(file, project_->catalogue().archives());
  std::map<std::string, Bytes> members = ArchiveModel::of(*pack).members();
  for (const auto& [member, content] : found->second) members[member] = *content;
  const ModelPtr changed = ArchiveModel::of(*pack).with(members);
  result.stored = project_->vfs().wrap(gamePath, file.layers, Bytes(*changed->binary()));
  return result;
}

}  // namespace lw
