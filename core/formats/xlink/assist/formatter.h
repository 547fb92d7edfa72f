#pragma once

#include "formats/xlink/assist/syntax.h"

namespace lw::xlink::assist {

// Gives a text without errors the printer's layout: braces, one item to a line, and two spaces to a
// level. Its words, their order, its comments and single blank lines stay.
std::string formatText(const Syntax& syntax);

}  // namespace lw::xlink::assist
