#pragma once

#include <optional>

#include "base/bytes.h"

namespace lw {

void appendBase64(std::string& text, ByteView bytes);

// Blanks and line ends are ignored. Nothing if the rest is not whole groups of four.
std::optional<Bytes> decodeBase64(std::string_view text);

}  // namespace lw
