#pragma once

#include "formats/xlink/assist/values.h"

namespace lw::xlink::assist {

struct Hover {
  Span span;
  std::string title;
  std::string help;
  Options rows;
};

std::optional<Hover> hover(const Syntax& syntax, size_t offset, const Context& context);

}  // namespace lw::xlink::assist
