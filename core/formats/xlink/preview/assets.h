#pragma once

// What can be known of an asset from the database.

#include "formats/xlink/preview/plays.h"

namespace lw::xlink {

// The name of its effect or sound, or "".
std::string_view assetNameOf(const CallTable& asset, const Store& store);

// Whether its flags make the game treat it as a loop. Which bit does is known only for generation
// D.
bool isForcedToLoop(const CallTable& asset, const Format& format, const Store& store);

// The asset's own parameters and the trigger's, which replace them.
std::vector<PlayedValue> valuesOf(const CallTable& asset, SetId overwrites,
                                  const Settings& settings, const Store& store);

// Whether a timer is certain to stop it.
bool hasDuration(std::span<const PlayedValue> values, const Store& store);

}  // namespace lw::xlink
