#pragma once

// Whether the game could read one file or member: its compression, its format, its console.

#include "features/audit/overlay.h"

namespace lw::audit {

// A file of the mod, or a member of one.
struct Spot {
  std::string file;    // a game path
  std::string member;  // in the innermost archive; empty for the file itself
  std::string shown;

  const std::string& name() const { return member.empty() ? file : member; }
};

// Either is null if it is absent, damaged, or of no format that can be read.
struct Versions {
  ModelPtr modded;
  ModelPtr original;
};

// Reports what is wrong with `stored`, and not with `original` too. It does not go into archives.
Versions checkContent(Overlay& overlay, const Spot& spot, ByteView stored,
                      std::optional<ByteView> original);

}  // namespace lw::audit
