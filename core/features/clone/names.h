#pragma once

// What may be cloned, and what a clone may be called. Both throw.

#include "features/clone/source_draft.h"

namespace lw::cloning {

void requireDonor(SourceDraft& source, const std::string& donor);
void requireFreeName(SourceDraft& source, const std::string& name);

// `place` has something of that name.
InvalidFile nameIsTaken(const std::string& place, const std::string& name, std::string_view by);

}  // namespace lw::cloning
