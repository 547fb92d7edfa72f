#pragma once

// The patch of an archive: a line for each step, and under some the member's own patch or text.

#include "project/archive/archive_plan.h"

namespace lw {

bool looksLikeArchivePatch(std::string_view text);

// Throws InvalidFile, with the place.
std::vector<MemberStep> parseArchivePatch(const TextFile& patch);
std::string printArchivePatch(std::span<const MemberStep> steps);

Edited applyArchivePatch(const ArchiveModel& archive, const TextFile& patch, OnMismatch onMismatch);
std::string writeArchivePatch(const ArchiveModel& before, const ArchiveModel& after);

}  // namespace lw
