#pragma once

// A place in a YAML text, with its line and indentation, and the problems found so far.

#include <algorithm>

#include "base/diagnostic.h"

namespace lw::byml {

constexpr bool isBlank(char c) { return c == ' ' || c == '\t'; }
constexpr bool isBreak(char c) { return c == '\n' || c == '\r'; }
// The end of the text reads as NUL.
constexpr bool isSeparator(char c) { return isBlank(c) || isBreak(c) || c == '\0'; }
constexpr bool isFlowIndicator(char c) {
  return c == ',' || c == '[' || c == ']' || c == '{' || c == '}';
}

// The indentation of what holds the root.
inline constexpr int kNoIndent = -1;

inline Span spanOf(size_t from, size_t to) {
  return {static_cast<uint32_t>(from), static_cast<uint32_t>(to - from)};
}

class Cursor {
 public:
  struct Mark {
    size_t offset = 0;
    size_t lineStart = 0;
    size_t lineContent = 0;  // after the line's blanks
    int indent = 0;          // its leading spaces
  };

  // Reports the characters that YAML forbids.
  explicit Cursor(std::string_view text);

  std::string_view slice(size_t from, size_t to) const { return whole_.substr(from, to - from); }
  std::string_view rest() const { return text_.substr(std::min(at_.offset, text_.size())); }
  size_t offset() const { return at_.offset; }
  char charAt(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  char peek(size_t ahead = 0) const { return charAt(at_.offset + ahead); }
  bool atEnd() const { return at_.offset >= text_.size(); }
  bool atLineEnd() const { return atEnd() || isBreak(peek()); }
  bool atIndicator(char c) const { return peek() == c && isSeparator(peek(1)); }
  // At "---" or "...".
  bool atDocumentMarker() const;
  bool atDocumentEnd() const { return atEnd() || atDocumentMarker(); }

  bool startsLine() const { return at_.offset == at_.lineContent; }
  int indent() const { return at_.indent; }
  int column() const { return static_cast<int>(at_.offset - at_.lineStart); }
  bool isIndentedWithTab() const { return at_.lineContent != at_.lineStart + at_.indent; }
  size_t lineStart() const { return at_.lineStart; }
  size_t lineEnd() const;

  Mark mark() const { return at_; }
  void reset(const Mark& mark) { at_ = mark; }
  // Within the line.
  void moveTo(size_t offset) { at_.offset = offset; }
  void advance(size_t count = 1) { at_.offset += count; }
  void skipBlanks() {
    while (isBlank(peek())) advance();
  }
  // From a line's end to the first character of the next that is not blank.
  void takeBreak();
  // The same, but only if that could start a word, after just `indent` spaces.
  bool takeBreakTo(int indent);
  // Past blanks, comments and line ends.
  void skipToContent();

  // If "KEY:" starts here, the offset of its colon.
  size_t findKeyColon() const;
  static constexpr size_t kNoKey = std::string_view::npos;

  void error(Span span, std::string message);
  void warn(Span span, std::string message);
  // An error after which nothing more is read.
  void giveUp(Span span, std::string message);
  Diagnostics takeDiagnostics() { return std::move(diagnostics_); }

 private:
  void startLine();
  void checkCharacters();
  size_t endOfQuotes(size_t from) const;
  size_t findPlainColon(size_t at) const;

  std::string_view whole_;
  std::string_view text_;  // up to where reading was given up
  Mark at_;
  Diagnostics diagnostics_;
  size_t errors_ = 0;
  bool hasGivenUp_ = false;
};

}  // namespace lw::byml
