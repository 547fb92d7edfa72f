#include "project/member_index.h"

#include <algorithm>

#include "base/hash.h"
#include "base/parallel.h"
#include "formats/sarc/sarc.h"
#include "game/names.h"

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
  for (const auto& [gamePath, path] : files) packs_.push_back(gamePath);

  std::mutex adding;
  forEachInParallel(packs_.size(), [&](size_t index, size_t /*worker*/) {
    Problems damage;
    collect(damage, packs_[index], [&] {
      const File file = vfs.open({files.at(packs_[index])});
      const archive::Sarc pack(file.bare);
      const std::scoped_lock lock(adding);
      for (const archive::Sarc::Member& member : pack.members())
        holders_[digestOf(member.name)].push_back(static_cast<uint32_t>(index));
    });
  });
}

std::vector<std::string> MemberIndex::packsHolding(std::string_view member) const {
  std::vector<std::string> packs;
  if (const auto found = holders_.find(digestOf(member)); found != holders_.end()) {
    for (const uint32_t index : found->second) packs.push_back(packs_[index]);
  }
  std::ranges::sort(packs);
  return packs;
}

}  // namespace lw
