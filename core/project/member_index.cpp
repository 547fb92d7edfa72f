#include "project/member_index.h"

#include <algorithm>

#include "base/byte_io.h"
#include "base/hash.h"
#include "game/names.h"
#include "project/chores.h"

namespace lw {

bool isPack(std::string_view name) {
  const std::string bare = uncompressedName(name);
  return hasEnding(bare, ".pack") || hasEnding(bare, ".bactorpack") ||
         hasEnding(bare, ".beventpack");
}

MemberIndex::MemberIndex(Vfs& vfs, const Mount& game) {
  std::map<std::string, std::string> files;
  for (const Mount::Root& root : game.roots()) {
    for (const std::string_view top : {"Pack", "Actor/Pack", "Event"}) {
      const std::string folder = inFolder(root.folder, top);
      if (!vfs.isFolder(folder)) continue;
      for (const std::string& path : vfs.walk(folder)) {
        if (isPack(path) && !isLitter(path))
          files[root.prefix + inFolder(top, path)] = inFolder(folder, path);
      }
    }
  }
  std::vector<ChoreFiles> paths;
  for (auto& [gamePath, path] : files) {
    packs_.push_back(gamePath);
    paths.push_back({std::move(path)});
  }

  std::mutex adding;
  doChores(vfs, Chore::ListMembers, paths, [&](size_t index, ByteView digests, size_t /*worker*/) {
    const std::scoped_lock lock(adding);
    for (; digests.size() >= sizeof(uint64_t); digests.remove_prefix(sizeof(uint64_t))) {
      holders_.emplace_back(load<uint64_t>(digests.data(), ByteOrder::Little),
                            static_cast<uint32_t>(index));
    }
  });
  vfs.host().requireKnown();
  std::ranges::sort(holders_);
}

std::vector<std::string> MemberIndex::packsHolding(std::string_view member) const {
  std::vector<std::string> packs;
  for (const auto& [digest, pack] :
       std::ranges::equal_range(holders_, digestOf(member), {}, &Holding::first))
    packs.push_back(packs_[pack]);
  return packs;
}

}  // namespace lw
