#pragma once

#include "formats/format.h"

namespace lw {

std::unique_ptr<Format> makeSizeTableFormat();

}  // namespace lw
