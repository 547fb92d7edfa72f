#include "formats/byml/yaml/cursor.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/format.h"

namespace lw::byml {
namespace {

constexpr size_t kMostErrors = 100;
constexpr size_t kMostWarnings = 1000;

constexpr bool isForbidden(char c) {
  return (static_cast<uint8_t>(c) < 0x20 && c != '\t' && !isBreak(c)) || c == 0x7F;
}

}  // namespace

Cursor::Cursor(std::string_view text) : whole_(text), text_(text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) at_.offset = kByteOrderMark.size();
  startLine();
  checkCharacters();
}

// The text is cut at the first, so that no other code meets one.
void Cursor::checkCharacters() {
  // Without an early exit, this loop is vectorised.
  uint8_t anyForbidden = 0;
  for (const char c : text_) anyForbidden |= static_cast<uint8_t>(isForbidden(c));
  if (anyForbidden != 0) {
    const size_t at = std::ranges::find_if(text_, isForbidden) - text_.begin();
    giveUp(
        spanOf(at, at + 1),
        format("YAML cannot hold the control character 0x{0:02X}; remove it, or write \\x{0:02X} "
               "in double quotes",
               static_cast<uint8_t>(text_[at])));
  } else if (const auto at = findInvalidUtf8(text_)) {
    giveUp(spanOf(*at, *at + 1), "this is not UTF-8");
  }
}

bool Cursor::atDocumentMarker() const {
  const char c = peek();
  return (c == '-' || c == '.') && column() == 0 && peek(1) == c && peek(2) == c &&
         isSeparator(peek(3));
}

size_t Cursor::lineEnd() const {
  size_t end = at_.offset;
  while (end < text_.size() && !isBreak(text_[end])) ++end;
  return end;
}

void Cursor::startLine() {
  at_.lineStart = at_.offset;
  size_t at = at_.offset;
  while (charAt(at) == ' ') ++at;
  moveTo(at);
  at_.indent = column();
  skipBlanks();
  at_.lineContent = at_.offset;
}

void Cursor::takeBreak() {
  advance(peek() == '\r' && peek(1) == '\n' ? 2 : 1);
  startLine();
}

bool Cursor::takeBreakTo(int indent) {
  const size_t lineStart = at_.offset + 1;
  const size_t content = lineStart + indent;
  if (content >= text_.size() || text_[at_.offset] != '\n' || text_[content] < 'A') return false;
  for (size_t at = lineStart; at < content; ++at) {
    if (text_[at] != ' ') return false;
  }
  at_ = {content, lineStart, content, indent};
  return true;
}

void Cursor::skipToContent() {
  skipBlanks();
  while (true) {
    if (peek() == '#') moveTo(lineEnd());
    if (!isBreak(peek())) return;
    takeBreak();
  }
}

size_t Cursor::endOfQuotes(size_t from) const {
  const char quote = text_[from];
  for (size_t at = from + 1; at < text_.size() && !isBreak(text_[at]); ++at) {
    const bool escapes = quote == '"' ? text_[at] == '\\' && !isBreak(charAt(at + 1))
                                      : text_[at] == quote && charAt(at + 1) == quote;
    if (escapes) {
      ++at;
    } else if (text_[at] == quote) {
      return at + 1;
    }
  }
  return kNoKey;
}

size_t Cursor::findKeyColon() const {
  size_t at = at_.offset;
  // A tag or an anchor before the key.
  while (charAt(at) == '!' || charAt(at) == '&') {
    while (!isSeparator(charAt(at))) ++at;
    if (text_[at - 1] == ':') return at - 1;
    while (isBlank(charAt(at))) ++at;
  }
  const char first = charAt(at);
  if (first == '"' || first == '\'') {
    at = endOfQuotes(at);
    while (isBlank(charAt(at))) ++at;
    return charAt(at) == ':' && isSeparator(charAt(at + 1)) ? at : kNoKey;
  }
  if (first == '[' || first == '{' || first == '#') return kNoKey;
  return findPlainColon(at);
}

size_t Cursor::findPlainColon(size_t at) const {
  for (; at < text_.size(); ++at) {
    const char c = text_[at];
    if (c > ':') continue;
    if (c == ':' && isSeparator(charAt(at + 1))) return at;
    if (isBreak(c) || (c == '#' && isBlank(text_[at - 1]))) break;
  }
  return kNoKey;
}

void Cursor::error(Span span, std::string message) {
  if (hasGivenUp_) return;
  if (++errors_ > kMostErrors) {
    giveUp(span, "there are too many errors to go on");
  } else {
    diagnostics_.push_back({Severity::Error, span, std::move(message)});
  }
}

void Cursor::warn(Span span, std::string message) {
  const size_t warnings = diagnostics_.size() - errors_;
  if (hasGivenUp_ || warnings > kMostWarnings) return;
  if (warnings == kMostWarnings) message = "there are more warnings, which are not listed";
  diagnostics_.push_back({Severity::Warning, span, std::move(message)});
}

void Cursor::giveUp(Span span, std::string message) {
  if (!hasGivenUp_) diagnostics_.push_back({Severity::Error, span, std::move(message)});
  hasGivenUp_ = true;
  text_ = text_.substr(0, std::max<size_t>(span.offset, at_.offset));
}

}  // namespace lw::byml
