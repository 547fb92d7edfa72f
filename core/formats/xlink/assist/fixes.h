#pragma once

#include "formats/xlink/assist/context.h"
#include "formats/xlink/assist/text_changes.h"

namespace lw::xlink::assist {

struct Fix {
  Diagnostic problem;
  std::string title;
  TextChanges changes;
};

// For a page's problems, the likeliest fix of each first.
std::vector<Fix> findFixes(const Syntax& syntax, std::span<const Diagnostic> problems,
                           const Context& context);

}  // namespace lw::xlink::assist
