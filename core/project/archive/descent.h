#pragma once

// Members can share their bytes and be compressed, so that a tiny file may have billions of paths
// through it. This bounds the work on an archive and all those that are opened meanwhile.

#include "project/archive/archive_format.h"

namespace lw {

// Unlike damage, which concerns one member, this refuses every archive around it too.
class ExcessiveArchive : public InvalidFile {
 public:
  explicit ExcessiveArchive(const std::string& name);
};

// Lasts while an archive's members are worked on. Throws ExcessiveArchive.
class Descent {
 public:
  // `others` are the versions that it is compared with.
  explicit Descent(const ArchiveModel& archive, std::span<const ModelPtr> others = {});
  ~Descent();
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;

 private:
  double repeatsAbove_;
};

// Shared bytes count once for each member that has them.
uint64_t sizeOfMembers(const archive::Sarc& sarc);

// Vfs::unwrap, which counts towards the bound during a Descent.
File unwrapCounted(const Catalogue& catalogue, std::string name, ByteView stored);

// `collect`, but for an ExcessiveArchive, which it lets through.
bool collectDamage(Problems& problems, const std::string& file, const std::function<void()>& work);

}  // namespace lw
