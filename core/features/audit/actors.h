#pragma once

// An actor's pack against its rows.

#include "features/audit/overlay.h"

namespace lw::audit {

// For each actor whose pack or whose rows the mod changes. `packs` are those that are sound.
void checkActors(Overlay& overlay, const std::set<std::string>& packs);

}  // namespace lw::audit
