#include "formats/xlink/edit/origin.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/index_of.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/parts.h"
#include "formats/xlink/table_index.h"

namespace lw::xlink {

namespace {

// The share of their call tables that two users must have in common.
constexpr double kLeastLikeness = 0.3;

// Indexing costs about as much as this many searches without an index.
constexpr size_t kSearchesBeforeIndexing = 16;
constexpr size_t kShortlistSize = 16;

// Hashes of the whole user, of each call table, and of each call table's name.
std::vector<uint64_t> traitsOf(const User& user) {
  std::vector<uint64_t> traits = {hashParts(user.params, user.unknown)};
  for (const CallTable& table : user.tables) {
    traits.push_back(hashParts(table.guid, table.key));
    traits.push_back(hashParts(traits.back(), table.params, table.body, table.descendants,
                               table.emitCount, table.condition.value, table.subject.name));
    traits.front() = hashParts(traits.front(), traits.back());
  }
  forEachTrigger(user, [&](const Trigger& trigger, Part, const Property*) {
    traits.front() = hashParts(traits.front(), trigger.guid, trigger.target, trigger.overwrites,
                               trigger.start, trigger.end);
  });
  return traits;
}

template <typename Users>
const User* mostAlike(const User& added, Users candidates,
                      const std::function<bool(const User&)>& isGone) {
  const TableIndex byGuid(added.tables);
  const User* best = nullptr;
  std::tuple<bool, double, bool, size_t, uint32_t> bestScore;
  for (const User& candidate : candidates) {
    size_t shared = 0;
    size_t equal = 0;
    for (const CallTable& table : candidate.tables) {
      const uint32_t same = byGuid.find(table.guid);
      if (same == kNone || added.tables[same].key != table.key) continue;
      ++shared;
      equal += added.tables[same] == table ? 1 : 0;
    }
    const size_t either = added.tables.size() + candidate.tables.size() - shared;
    const bool told = added.origin == candidate.hash;
    const bool identical = shared == either && sameContent(added, candidate);
    const double likeness =
        identical ? 2 : static_cast<double>(shared) / static_cast<double>(either + 1);
    if (!told && (likeness < kLeastLikeness || (either == 0 && !isGone(candidate)))) continue;
    const auto score = std::tuple(told, likeness, isGone(candidate), equal, ~candidate.hash);
    if (best == nullptr || score > bestScore) {
      best = &candidate;
      bestScore = score;
    }
  }
  return best;
}

}  // namespace

const User* findOrigin(const User& added, std::span<const User> candidates,
                       const std::function<bool(const User&)>& isGone) {
  return mostAlike(added, candidates, isGone);
}

void OriginFinder::index() {
  for (uint32_t i = 0; i < candidates_.size(); ++i) {
    const User& user = candidates_[i];
    byHash_.emplace(user.hash, &user);
    for (const uint64_t trait : traitsOf(user)) traits_.push_back({trait, user.hash, i});
  }
  std::ranges::sort(traits_);
  skipsTo_.resize(traits_.size());
  std::iota(skipsTo_.begin(), skipsTo_.end(), size_t{1});
}

// The first trait from `at` on whose user is gone.
size_t OriginFinder::nextGone(size_t at) {
  size_t found = at;
  while (found < traits_.size() && !isGone_(candidates_[traits_[found].candidate])) {
    found = skipsTo_[found];
  }
  while (at < found) at = std::exchange(skipsTo_[at], found);
  return found;
}

std::vector<const User*> OriginFinder::shortlist(const User& added) {
  std::vector<std::pair<size_t, size_t>> runs;  // the length and the start of each trait's holders
  for (const uint64_t trait : traitsOf(added)) {
    const auto run = std::ranges::equal_range(traits_, trait, {}, &Trait::value);
    runs.emplace_back(run.size(), static_cast<size_t>(run.begin() - traits_.begin()));
  }
  // Users that are alike throughout stay first.
  std::sort(runs.begin() + 1, runs.end());

  std::vector<const User*> users;
  for (const bool onlyGone : {true, false}) {
    const size_t most = users.size() + kShortlistSize;
    const auto from = [&](size_t at) { return onlyGone ? nextGone(at) : at; };
    for (const auto& [length, start] : runs) {
      for (size_t at = from(start); at < start + length && users.size() < most; at = from(at + 1)) {
        const User* user = &candidates_[traits_[at].candidate];
        if (!contains(users, user)) users.push_back(user);
      }
    }
  }
  if (const auto told = byHash_.find(added.origin.value_or(added.hash)); told != byHash_.end()) {
    users.push_back(told->second);
  }
  return users;
}

const User* OriginFinder::find(const User& added) {
  if (++searches_ <= kSearchesBeforeIndexing) return mostAlike(added, candidates_, isGone_);
  if (traits_.empty()) index();
  const std::vector<const User*> users = shortlist(added);
  const auto follow = [](const User* user) -> const User& { return *user; };
  return mostAlike(added, users | std::views::transform(follow), isGone_);
}

void inferOrigins(std::span<User> users, std::span<const User> before) {
  HashSet<uint32_t> had(before.size());
  HashSet<uint32_t> has(users.size());
  for (const User& user : before) had.insert(user.hash);
  for (const User& user : users) has.insert(user.hash);
  OriginFinder finder(before, [&](const User& one) { return !has.contains(one.hash); });
  for (User& user : users) {
    if (had.contains(user.origin.value_or(user.hash))) continue;
    if (const User* origin = finder.find(user)) user.origin = origin->hash;
  }
}

}  // namespace lw::xlink
