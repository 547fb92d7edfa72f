#pragma once

// A message's way out names the command's flags, which someone at the page does not have.

#include <string_view>

namespace lw {

// Set once, before any other request, by a core that serves the page.
// NOLINTNEXTLINE(*-avoid-non-const-global-variables): it is a fact about the whole program
inline bool isAdvisingPage = false;

inline std::string_view advice(std::string_view atCommand, std::string_view atPage) {
  return isAdvisingPage ? atPage : atCommand;
}

}  // namespace lw
