#include "formats/xlink/edit/origin.h"

#include <tuple>

#include "base/hash_map.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/table_index.h"

namespace lw::xlink {

namespace {

// The share of their call tables that two users must have in common.
constexpr double kLeastLikeness = 0.3;

}  // namespace

const User* findOrigin(const User& added, std::span<const User> candidates,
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

void inferOrigins(std::span<User> users, std::span<const User> before) {
  HashSet<uint32_t> had(before.size());
  HashSet<uint32_t> has(users.size());
  for (const User& user : before) had.insert(user.hash);
  for (const User& user : users) has.insert(user.hash);
  for (User& user : users) {
    if (had.contains(user.origin.value_or(user.hash))) continue;
    const User* origin =
        findOrigin(user, before, [&](const User& one) { return !has.contains(one.hash); });
    if (origin != nullptr) user.origin = origin->hash;
  }
}

}  // namespace lw::xlink
