#pragma once

#include "formats/format.h"
#include "formats/msbt/messages.h"

namespace lw::msbt {

struct Patched {
  MessageFile file;
  Diagnostics diagnostics;  // in the patch; with an error, the file is of no use
  std::vector<EditCount> counts;
};

Patched applyPatch(std::string_view patch, const MessageFile& original, OnMismatch onMismatch);

std::string writePatch(const MessageFile& original, const MessageFile& changed);

// What a patch says that a header was.
uint32_t checksumOf(const Header& header);

// Makes the values of an edited file as its header has them stored, and says what is still wrong.
std::vector<std::string> settle(MessageFile& file, const MessageFile& original, bool mixesHeaders);

}  // namespace lw::msbt
