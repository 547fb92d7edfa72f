#pragma once

#include "features/param/effective.h"

namespace lw::param {

// Holds what a file itself writes to its class: names, types, enums and lengths.
Findings checkWritten(const Effective& root);

}  // namespace lw::param
