#pragma once

// Cuts a block out of a text so that it can be edited by itself, and puts it back.

#include <string>

#include "base/diagnostic.h"
#include "base/retext.h"

namespace lw::xlink {

struct Excerpt {
  Span span;           // with the comments just above it and the rest of its last line
  std::string indent;  // what was taken from the start of every line

  // `from` is where the block before this one ends.
  static Excerpt around(std::string_view text, Span block, size_t from);

  // Without the indentation, and with every line ending in LF.
  std::string read(std::string_view text) const;
};

// Indents every line that is not empty, and ends each with `lineEnd`.
std::string indentLines(std::string_view text, std::string_view indent, std::string_view lineEnd);

}  // namespace lw::xlink
