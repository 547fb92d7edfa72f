#include "formats/xlink/global_count.h"

#include <algorithm>

#include "base/hash_map.h"
#include "formats/xlink/compare.h"

namespace lw::xlink {
namespace {

constexpr int16_t kNoCount = -1;

// The count of a user whose Unknown nobody has touched.
int16_t followingCount(const User& user, Lineage lineage, const Store& store) {
  const User* former = lineage.former;
  if (former == nullptr || (lineage.isAdded && former->unknown == kNoCount)) {
    return countGlobals(user, store);
  }
  if (sameContent(user, *former)) return former->unknown;
  const int16_t count = countGlobals(user, store);
  return count == countGlobals(*former, store) ? former->unknown : count;
}

int16_t formerCount(Lineage lineage) {
  return lineage.former != nullptr ? lineage.former->unknown : kNoCount;
}

}  // namespace

int16_t countGlobals(const UserContent& user, const Store& store) {
  HashSet<StringId> names;
  const auto note = [&](Property property) {
    if (property.scope == Scope::Global) names.insert(property.name);
  };
  for (const WatchedProperty& watch : user.watches) note(watch.property);
  for (const CallTable& table : user.tables) {
    note(table.subject);
    if (table.body == Body::Grid) {
      note(store.grids[table.grid].rowProperty);
      note(store.grids[table.grid].columnProperty);
    }
    for (const Param& param : store[table.params]) {
      if (param.kind == ValueKind::Curve) note(store.curves[param.data].property);
    }
  }
  return static_cast<int16_t>(std::min<size_t>(names.size(), std::numeric_limits<int16_t>::max()));
}

int16_t settledCount(const User& user, Lineage lineage, const Store& store) {
  if (user.countSource == CountSource::Assigned) return user.unknown;
  // The text of an older game shows -1 for every user.
  const bool unset =
      user.unknown == kNoCount && (lineage.isAdded || user.countSource == CountSource::LeftOut);
  return unset || user.unknown == formerCount(lineage) ? followingCount(user, lineage, store)
                                                       : user.unknown;
}

std::optional<Database> withSettledCounts(const Database& database, const Database& former,
                                          const Store& store) {
  HashMap<uint32_t, const User*> had(former.users.size());
  HashSet<uint32_t> has(database.users.size());
  for (const User& user : former.users) had.emplace(user.hash, &user);
  for (const User& user : database.users) has.insert(user.hash);

  std::optional<Database> settled;
  for (size_t i = 0; i < database.users.size(); ++i) {
    const User& user = database.users[i];
    Lineage lineage = {nullptr, true};
    if (const auto same = had.find(user.hash); same != had.end()) {
      lineage = {same->second, false};
    } else if (const auto from = had.find(user.origin.value_or(user.hash)); from != had.end()) {
      lineage = {from->second, has.contains(from->first)};
    }
    const int16_t count = settledCount(user, lineage, store);
    if (count == user.unknown) continue;
    if (!settled) settled = database;
    settled->users[i].unknown = count;
  }
  return settled;
}

void settleCounts(Database& database, const Database& former, std::optional<bool> isOfD,
                  const Store& store) {
  const auto hasCount = [](const User& user) { return user.unknown != kNoCount; };
  if (!isOfD.value_or(std::ranges::any_of(former.users, hasCount))) return;
  if (std::optional<Database> settled = withSettledCounts(database, former, store)) {
    database = std::move(*settled);
  }
}

std::optional<User> withFormerCount(const User& user, Lineage lineage, const Store& store) {
  if (user.unknown == formerCount(lineage) ||
      settledCount(user, lineage, store) != followingCount(user, lineage, store)) {
    return std::nullopt;
  }
  User unsettled = user;
  unsettled.unknown = formerCount(lineage);
  unsettled.countSource = CountSource::Shown;
  return unsettled;
}

}  // namespace lw::xlink
