#pragma once

#include <string>

#include "base/diagnostic.h"

namespace lw {

struct TextPosition {
  uint32_t line = 1;
  uint32_t column = 1;  // in characters
};

// Turns offsets into lines and columns. Asking in ascending order reads the text once.
class LineFinder {
 public:
  explicit LineFinder(std::string_view text) : text_(text) {}

  TextPosition position(size_t offset);

  // The line that holds `span`, and a second line that underlines it.
  std::string excerpt(Span span);

 private:
  void moveTo(size_t offset);

  std::string_view text_;
  size_t scanned_ = 0;
  size_t lineStart_ = 0;
  uint32_t line_ = 1;
  uint32_t column_ = 1;
};

}  // namespace lw
