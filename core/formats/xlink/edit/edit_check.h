#pragma once

// What is wrong with an edit, at its places in the patch or the value that asked for it.

#include "base/diagnostic.h"
#include "formats/xlink/edit/draft.h"

namespace lw::xlink {

// Adds the errors of the definitions and the edited users, and the warnings that are new.
void checkEdited(const Database& before, const Database& after,
                 std::span<const Draft::Edited> edited, const Format& format, const Store& store,
                 Diagnostics& diagnostics);

// A text that is read once for each match says the same each time.
void removeRepeats(Diagnostics& diagnostics);

}  // namespace lw::xlink
