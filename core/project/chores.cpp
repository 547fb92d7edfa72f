#include "project/chores.h"

#include "base/byte_io.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "formats/sarc/sarc.h"
#include "project/file_merge.h"

namespace lw {
namespace {

Bytes digestMembers(Vfs& vfs, const std::string& path) {
  Bytes digests;
  Problems damage;
  collect(damage, path, [&] {
    const File file = vfs.open({path});
    const archive::Sarc pack(file.bare);
    digests.resize(pack.members().size() * sizeof(uint64_t));
    char* next = digests.data();
    for (const archive::Sarc::Member& member : pack.members()) {
      store(next, digestOf(member.name), ByteOrder::Little);
      next += sizeof(uint64_t);
    }
  });
  return digests;
}

Bytes doChore(Vfs& vfs, Chore chore, const ChoreFiles& paths) {
  if (chore == Chore::ListMembers) return digestMembers(vfs, paths.at(0));
  // A format may keep what it has read, so each file has a catalogue of its own.
  return sameMeaning(Catalogue(vfs), vfs.read(paths.at(0)), vfs.read(paths.at(1))) ? "" : "differs";
}

}  // namespace

void doChores(Vfs& vfs, Chore chore, std::span<const ChoreFiles> all,
              const std::function<void(size_t, ByteView, size_t)>& take) {
  ChoreAnswers known = vfs.host().shareOut(static_cast<int>(chore), all);
  known.resize(all.size());
  forEachInParallel(all.size(), [&](size_t index, size_t worker) {
    take(index, known[index] ? *known[index] : doChore(vfs, chore, all[index]), worker);
  });
}

ChoreAnswers tryChores(Vfs& vfs, Chore chore, std::span<const ChoreFiles> all) {
  ChoreAnswers answers(all.size());
  for (size_t index = 0; index < all.size(); ++index) {
    for (const std::string& path : all[index]) vfs.lookAbove(path);
    Problems failures;
    collect(failures, "", [&] { answers[index] = doChore(vfs, chore, all[index]); });
  }
  return answers;
}

}  // namespace lw
