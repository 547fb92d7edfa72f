#pragma once

// The work on many files that needs nothing but those files. The command does it on every core.
// WebAssembly has one, so its host may give the work to other workers.

#include "vfs/vfs.h"

namespace lw {

// Each is done for one list of paths, and gives bytes.
enum class Chore : uint8_t {
  ListMembers,  // of one pack: the digests of their names, or none if it is damaged
  Compare       // two files: empty if they mean the same
};

// `take` is called once for each, from several threads at once.
void doChores(Vfs& vfs, Chore chore, std::span<const ChoreFiles> all,
              const std::function<void(size_t index, ByteView answer, size_t worker)>& take);

// For another worker. It does again those that have no answer, and so learns what is wrong.
ChoreAnswers tryChores(Vfs& vfs, Chore chore, std::span<const ChoreFiles> all);

}  // namespace lw
