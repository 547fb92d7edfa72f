#pragma once

#include "project/catalogue.h"

namespace lw {

// A stored file with all that is derived computed again, in an archive's changed members too.
// Nothing if that changes nothing, if the file is damaged, or if the original breaks the same
// rules, which then cannot be the game's.
std::optional<Bytes> tidied(const Catalogue& catalogue, const std::string& name, ByteView stored,
                            std::optional<ByteView> original);

}  // namespace lw
