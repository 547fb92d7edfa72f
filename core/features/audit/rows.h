#pragma once

// The tables of Tears of the Kingdom, each by itself.

#include "features/audit/damage.h"

namespace lw::audit {

// Rows that are repeated, out of order, or gone.
void checkRows(Overlay& overlay, const std::string& path, const Versions& table);

// The path of a row, for a patch.
std::string rowPath(std::string_view key);

}  // namespace lw::audit
