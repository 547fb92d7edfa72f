#pragma once

#include "formats/format.h"

namespace lw {

// A new instance of each format. A text that shows no sign of any is taken for the first's.
std::vector<std::unique_ptr<Format>> makeFormats();

}  // namespace lw
