#pragma once

// How one archive becomes another.

#include "project/archive/archive_format.h"

namespace lw {

struct MemberStep {
  // Those up to Take say which members there are, and the rest give one its content.
  enum class Kind : uint8_t { From, Remove, Rename, Copy, Take, Patch, Text, Base64 };

  Kind kind = Kind::Remove;
  std::string member;
  std::string source;  // another member; for From and Take, a pack of the game
  std::string content;
  uint32_t offset = 0;  // in a patch that was read
};

struct ArchivePlan {
  // A member that differs from what it is after the steps, or that they do not bring in.
  struct Edit {
    std::string member;
    std::optional<Bytes> before;
    ByteView after;
  };

  std::vector<MemberStep> steps;
  std::vector<Edit> edits;
};

// A new member starts from one that it resembles, or from the game's of that name.
ArchivePlan planChanges(const ArchiveModel& before, const ArchiveModel& after);

}  // namespace lw
