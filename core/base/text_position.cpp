#include "base/text_position.h"

#include <algorithm>

#include "base/encoding.h"

namespace lw {
namespace {

// Covers `text` in a terminal. Lead bytes E3 to EF are CJK and full-width forms, two cells wide.
std::string cover(std::string_view text, char fill) {
  std::string result;
  for (const char byte : text) {
    if (isContinuationByte(byte)) continue;
    const auto lead = static_cast<uint8_t>(byte);
    result.append(lead >= 0xE3 ? 2 : 1, byte == '\t' && fill == ' ' ? '\t' : fill);
  }
  return result;
}

}  // namespace

void LineFinder::moveTo(size_t offset) {
  if (offset < scanned_) *this = LineFinder(text_);
  for (; scanned_ < offset; ++scanned_) {
    const char byte = text_[scanned_];
    if (byte == '\n' || (byte == '\r' && !text_.substr(scanned_ + 1).starts_with('\n'))) {
      ++line_;
      lineStart_ = scanned_ + 1;
      column_ = 1;
    } else if (!isContinuationByte(byte)) {
      ++column_;
    }
  }
}

TextPosition LineFinder::position(size_t offset) {
  moveTo(std::min(offset, text_.size()));
  return {line_, column_};
}

std::string LineFinder::excerpt(Span span) {
  constexpr size_t kContext = 100;
  const size_t offset = std::min<size_t>(span.offset, text_.size());
  moveTo(offset);
  const size_t from = characterStart(text_, offset - std::min(offset - lineStart_, kContext));
  std::string_view rest = text_.substr(offset);
  rest = rest.substr(0, characterStart(rest, kContext));
  rest = rest.substr(0, rest.find_first_of("\r\n"));

  const std::string before = printable(text_.substr(from, offset - from));
  std::string underline = cover(printable(rest.substr(0, span.length)), '~');
  underline.replace(0, 1, "^");
  return before + printable(rest) + "\n" + cover(before, ' ') + underline;
}

}  // namespace lw
