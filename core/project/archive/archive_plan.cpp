#include "project/archive/archive_plan.h"

#include <algorithm>
#include <set>

#include "base/hash.h"
#include "base/hash_map.h"
#include "project/delta.h"
#include "project/file_merge.h"
#include "project/member_index.h"

namespace lw {
namespace {

using archive::Sarc;

// "Component/ELink/" and ".engine__component__ELinkParam.bgyml": all but the thing's own name.
std::string familyOf(std::string_view member) {
  const std::string_view name = fileNameOf(member);
  return folderOf(member) + std::string(name.substr(std::min(name.find('.'), name.size())));
}

class Planner {
 public:
  Planner(const ArchiveModel& before, const ArchiveModel& after)
      : before_(before), after_(after), catalogue_(before.catalogue()) {
    for (const Sarc::Member& member : before.sarc().members()) {
      const bool isGone = after.sarc().find(member.name) == nullptr;
      if (isGone) gone_.insert(member.name);
      if (isGone) goneByContent_.emplace(member.content, &member);
      auto& family = families_[familyOf(member.name)];
      family.insert(isGone ? family.begin() : family.end(), &member);
    }
  }

  ArchivePlan plan() {
    std::vector<const Sarc::Member*> members;
    for (const Sarc::Member& member : after_.sarc().members()) members.push_back(&member);
    std::ranges::sort(members, {}, &Sarc::Member::name);
    for (const Sarc::Member* member : members) {
      std::optional<Bytes> start = startOf(*member);
      if (!start || !sameMeaning(catalogue_, *start, member->content))
        plan_.edits.push_back({member->name, std::move(start), member->content});
    }
    for (const std::string& name : gone_) plan_.steps.push_back({MemberStep::Kind::Remove, name});
    return std::move(plan_);
  }

 private:
  std::optional<Bytes> startOf(const Sarc::Member& member) {
    if (const Sarc::Member* own = before_.sarc().find(member.name)) return Bytes(own->content);
    const auto& findInGame = before_.archives().game.member;
    if (auto found = findInGame && isPack(after_.name()) ? findInGame(member.name) : std::nullopt) {
      plan_.steps.push_back({MemberStep::Kind::Take, member.name, found->pack});
      return std::move(found->stored);
    }
    const Sarc::Member* like = findLike(member);
    if (like == nullptr) return std::nullopt;
    const bool isRenamed = gone_.erase(like->name) > 0;
    plan_.steps.push_back(
        {isRenamed ? MemberStep::Kind::Rename : MemberStep::Kind::Copy, member.name, like->name});
    return Bytes(like->content);
  }

  // The one that gives the shortest patch, if that is shorter than the member itself.
  const Sarc::Member* findLike(const Sarc::Member& member) {
    constexpr size_t kMostTries = 6;
    if (const auto same = goneByContent_.find(member.content); same != goneByContent_.end())
      return same->second;
    const Sarc::Member* best = nullptr;
    const auto& family = families_[familyOf(member.name)];
    if (family.empty()) return nullptr;
    size_t shortest =
        deltaOf(catalogue_, member.name, {}, member.content, after_.targetFor(member.name))
            .content.size();
    for (const Sarc::Member* other : std::span(family).first(std::min(family.size(), kMostTries))) {
      if (other->content == member.content) return other;
      const Delta delta = deltaOf(catalogue_, member.name, other->content, member.content, {});
      if (delta.form != Identity::Form::Patch || delta.content.size() >= shortest) continue;
      best = other;
      shortest = delta.content.size();
    }
    return best;
  }

  const ArchiveModel& before_;
  const ArchiveModel& after_;
  const Catalogue& catalogue_;
  std::set<std::string> gone_;
  HashMap<ByteView, const Sarc::Member*> goneByContent_;
  std::map<std::string, std::vector<const Sarc::Member*>> families_;
  ArchivePlan plan_;
};

}  // namespace

ArchivePlan planChanges(const ArchiveModel& before, const ArchiveModel& after) {
  return Planner(before, after).plan();
}

}  // namespace lw
