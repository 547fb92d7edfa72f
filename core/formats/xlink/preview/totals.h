#pragma once

#include "formats/xlink/preview/plays.h"

namespace lw::xlink {

// Adds up the chances of each asset over the steps of one event.
std::vector<AssetTotal> totalsOf(std::span<const Step> steps, std::span<const CallTable> tables);

}  // namespace lw::xlink
