#pragma once

#include "base/bytes.h"

namespace lw::byml {

// Whether two binaries hold the same values in the same order, found without building either. It
// says no to what it cannot tell at once, such as damage and the rarer kinds of container.
bool arePlainlySame(ByteView one, ByteView other);

}  // namespace lw::byml
