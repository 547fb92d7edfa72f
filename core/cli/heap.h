#pragma once

#include <future>
#include <span>

namespace lw::cli {

// Asks the system to back the heap with large pages, where it can. Taking in small pages one fault
// at a time is a fifth of the work of a conversion.
void preferLargePages();

// Has another core take in the pages of a large block, while the caller fills it from its start.
std::future<void> takeInAhead(std::span<char> block);

}  // namespace lw::cli
