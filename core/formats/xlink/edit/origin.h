#pragma once

#include <functional>

#include "base/hash_map.h"
#include "formats/xlink/model.h"

namespace lw::xlink {

// The user that `added` was most likely copied or renamed from, by the call tables that they
// share, or null. Among equals, one for which `isGone` is true wins, then the lowest hash.
// It looks at every candidate; for many users, use an OriginFinder.
const User* findOrigin(const User& added, std::span<const User> candidates,
                       const std::function<bool(const User&)>& isGone);

// The same, at a cost for each user that does not grow with the number of candidates: after the
// first few, a user is compared only with those that share its rarest call tables.
class OriginFinder {
 public:
  // A user that is gone may come back, but no other may go.
  OriginFinder(std::span<const User> candidates, std::function<bool(const User&)> isGone)
      : candidates_(candidates), isGone_(std::move(isGone)) {}

  const User* find(const User& added);

 private:
  struct Trait {
    uint64_t value;
    uint32_t hash;
    uint32_t candidate;

    auto operator<=>(const Trait&) const = default;
  };

  void index();
  size_t nextGone(size_t at);
  std::vector<const User*> shortlist(const User& added);

  std::span<const User> candidates_;
  std::function<bool(const User&)> isGone_;
  size_t searches_ = 0;
  std::vector<Trait> traits_;    // sorted
  std::vector<size_t> skipsTo_;  // for each trait, a later one with none of a gone user between
  HashMap<uint32_t, const User*> byHash_;
};

// Gives an origin to each user that `before` lacks and that has none.
void inferOrigins(std::span<User> users, std::span<const User> before);

}  // namespace lw::xlink
