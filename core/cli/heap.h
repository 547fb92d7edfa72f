#pragma once

namespace lw::cli {

// Asks the system to back the heap with large pages, where it can. Taking in small pages one fault
// at a time is a fifth of the work of a conversion.
void preferLargePages();

}  // namespace lw::cli
