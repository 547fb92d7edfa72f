#pragma once

#include "formats/format.h"

namespace lw {

// MSBT, the games' message files. docs/messages.md describes their text and their patches.
std::unique_ptr<Format> makeMsbtFormat();

}  // namespace lw
