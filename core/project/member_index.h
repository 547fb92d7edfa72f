#pragma once

// Which of the game's packs hold each member. A member's name means one file throughout the game,
// so the packs that have it have copies of one file.

#include "base/hash_map.h"
#include "vfs/mount.h"

namespace lw {

// Whether the members of such an archive are files of the game in their own right. Those of a
// .sarc are not: each language has its own under the same names.
bool isPack(std::string_view name);

class MemberIndex {
 public:
  // Reads every pack, and passes over those that are damaged.
  MemberIndex(Vfs& vfs, const Mount& game);

  // Game paths, sorted.
  std::vector<std::string> packsHolding(std::string_view member) const;

 private:
  using Holding = std::pair<uint64_t, uint32_t>;  // the digest of a name, and a pack

  std::vector<std::string> packs_;
  std::vector<Holding> holders_;  // sorted
};

}  // namespace lw
