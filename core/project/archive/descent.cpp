#include "project/archive/descent.h"

#include <algorithm>

#include "base/unpack_limits.h"

namespace lw {
namespace {

constexpr uint64_t kCostOfMember = 4096;

// A diff reads a large pack several times over, and that is mostly compressed.
constexpr uint64_t kAllowanceForEachByte = 64;

struct Budget {
  size_t depth = 0;
  uint64_t left = 0;
  double repeats = 1;  // how often each byte at this depth is reached, on average

  // What would run out by being repeated is not begun.
  void spend(uint64_t cost, const std::string& name) {
    if (static_cast<double>(cost) * repeats > static_cast<double>(left))
      throw ExcessiveArchive(name);
    left -= cost;
  }
};

size_t spanOfMembers(const archive::Sarc& sarc) {
  size_t start = SIZE_MAX;
  size_t end = 0;
  for (const archive::Sarc::Member& member : sarc.members()) {
    start = std::min(start, member.offset);
    end = std::max(end, member.offset + member.content.size());
  }
  return end - std::min(start, end);
}

Budget& budget() {
  thread_local Budget own;
  return own;
}

}  // namespace

ExcessiveArchive::ExcessiveArchive(const std::string& name)
    : InvalidFile(name, Error("this archive holds too much, or nests too deep")) {}

Descent::Descent(const ArchiveModel& archive, std::span<const ModelPtr> others)
    : repeatsAbove_(budget().repeats) {
  Budget& own = budget();
  if (own.depth >= archive::kMaxLayers) throw ExcessiveArchive(archive.name());
  if (own.depth == 0) own.left = 2 * archive::kMaxUnpackedSize;

  double sharing = 1;
  const auto count = [&](const ArchiveModel& version) {
    const uint64_t size = version.binary()->size();
    const uint64_t content = sizeOfMembers(version.sarc());
    const uint64_t cost = (version.sarc().members().size() * kCostOfMember) + content;
    if (own.depth == 0) own.left += (size * kAllowanceForEachByte) + cost;
    own.spend(cost, version.name());
    const uint64_t stored = std::max<uint64_t>(spanOfMembers(version.sarc()), 1);
    sharing = std::max(sharing, static_cast<double>(content) / static_cast<double>(stored));
  };
  count(archive);
  for (const ModelPtr& other : others) count(ArchiveModel::of(*other));
  own.repeats *= sharing;
  ++own.depth;
}

Descent::~Descent() {
  budget().repeats = repeatsAbove_;
  --budget().depth;
}

uint64_t sizeOfMembers(const archive::Sarc& sarc) {
  uint64_t size = 0;
  for (const archive::Sarc::Member& member : sarc.members()) size += member.content.size();
  return size;
}

File unwrapCounted(const Catalogue& catalogue, std::string name, ByteView stored) {
  File file = catalogue.vfs().unwrap(std::move(name), Bytes(stored));
  Budget& own = budget();
  if (own.depth == 0 || file.layers.empty()) return file;
  uint64_t unpacked = file.bare.size();
  for (const archive::Layer& layer : file.layers) unpacked += layer.original.size();
  own.spend(unpacked, file.name);
  return file;
}

bool collectDamage(Problems& problems, const std::string& file, const std::function<void()>& work) {
  try {
    inFile(file, work);
    return true;
  } catch (const ExcessiveArchive&) {
    throw;
  } catch (const InvalidFile& invalid) {
    append(problems, invalid.problems);
    return false;
  }
}

}  // namespace lw
