#pragma once

#include "formats/byml/binary/baseline.h"

namespace lw::byml {

// Whether `bytes` start as a BYML file does. A text that starts with "BY" does not.
bool looksLikeByml(ByteView bytes);

// Throws Error, with an offset. The result does not refer to `bytes`.
Baseline readBinary(ByteView bytes);

}  // namespace lw::byml
