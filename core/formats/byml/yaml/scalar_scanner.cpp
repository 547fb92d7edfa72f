#include "formats/byml/yaml/scalar_scanner.h"

#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/format.h"
#include "formats/byml/hash_key.h"

namespace lw::byml {
namespace {

using namespace std::string_view_literals;

// The characters at which a plain scalar may end.
constexpr auto kMayEndPlain = [] {
  std::array<bool, 256> table{};
  for (const char c : "\0 \t\r\n:#,[]{}"sv) table[static_cast<uint8_t>(c)] = true;
  return table;
}();

constexpr std::string_view kEscapeLetters = "abtnvfre \"/\\N_LP\t";
constexpr std::u32string_view kEscaped = U"\a\b\t\n\v\f\r\x1B \"/\\\x85\xA0\x2028\x2029\t";

}  // namespace

Scalar ScalarScanner::scan(Context context) {
  const char first = in_->peek();
  if (first == '"' || first == '\'') return inQuotes(context);
  if ((first == '|' || first == '>') && !context.inBrackets) return block(context.indent);
  return plain(context);
}

Scalar ScalarScanner::scanKey(size_t colon) {
  Scalar key;
  if (in_->peek() == '"' || in_->peek() == '\'') {
    key = inQuotes({});
  } else {
    key = {{}, colon, true, !checkPlainStart(false)};
    while (key.end > in_->offset() && isBlank(in_->charAt(key.end - 1))) --key.end;
    key.text = in_->slice(in_->offset(), key.end);
  }
  in_->moveTo(colon);
  return key;
}

bool ScalarScanner::hasLeftBrackets(Context context) const {
  if (in_->atDocumentEnd()) return true;
  return in_->startsLine() && in_->indent() <= context.indent &&
         (in_->atIndicator('-') ||
          (!isFlowIndicator(in_->peek()) && in_->findKeyColon() != Cursor::kNoKey));
}

bool ScalarScanner::checkPlainStart(bool inBrackets) {
  const char c = in_->peek();
  if ((c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z')) return true;
  const Span here = spanOf(in_->offset(), in_->offset() + 1);
  // An indicator starts a string only if what follows could go on with one.
  const bool isAlone = isSeparator(in_->peek(1)) || (inBrackets && isFlowIndicator(in_->peek(1)));
  if (in_->atIndicator('-')) {
    in_->error(here,
               "an item of an array must start its line, outside brackets; if this is a "
               "string, put it in quotes");
  } else if (c == ':' && isAlone) {
    in_->error(here, "there is no key before this ':'");
  } else if (",[]{}&*!|>%@`"sv.find(c) != std::string_view::npos || (c == '?' && isAlone)) {
    in_->error(here,
               format("'{}' cannot stand here; if it starts a string, put that in quotes", c));
  } else {
    return true;
  }
  return false;
}

// Stops where the scalar or the line ends, and gives the end of its last word.
size_t ScalarScanner::takePlainLine(bool inBrackets) {
  size_t at = in_->offset();
  size_t end = at;
  for (;; ++at) {
    const char c = in_->charAt(at);
    if (kMayEndPlain[static_cast<uint8_t>(c)]) {
      if (isBlank(c)) continue;
      const char next = in_->charAt(at + 1);
      if (isSeparator(c) || (c == '#' && at != end) || (inBrackets && isFlowIndicator(c)) ||
          (c == ':' && (isSeparator(next) || (inBrackets && isFlowIndicator(next))))) {
        break;
      }
    }
    end = at + 1;
  }
  in_->moveTo(at);
  return end;
}

bool ScalarScanner::continuesPlain(Context context) const {
  if (!context.inBrackets && in_->indent() <= context.indent) return false;
  if (in_->atDocumentEnd() || in_->peek() == '#') return false;
  if (!context.inBrackets) return in_->findKeyColon() == Cursor::kNoKey;
  return !isFlowIndicator(in_->peek()) && in_->peek() != ':' && !hasLeftBrackets(context);
}

Scalar ScalarScanner::plain(Context context) {
  const size_t start = in_->offset();
  Scalar scalar{{}, 0, true, !checkPlainStart(context.inBrackets)};
  if (scalar.failed) in_->advance();
  scalar.end = takePlainLine(context.inBrackets);
  scalar.text = in_->slice(start, scalar.end);
  for (bool first = true; isBreak(in_->peek()); first = false) {
    const size_t breaks = takeBreaks();
    if (!continuesPlain(context)) break;
    if (first) buffer_ = scalar.text;
    fold(breaks);
    const size_t from = in_->offset();
    if (in_->atIndicator('-')) {
      in_->warn(spanOf(from, from + 1),
                "this line continues the string above it; for an item of an array, indent it less");
    }
    scalar.end = takePlainLine(context.inBrackets);
    buffer_ += in_->slice(from, scalar.end);
    scalar.text = buffer_;
  }
  return scalar;
}

size_t ScalarScanner::takeBreaks() {
  size_t breaks = 0;
  for (; isBreak(in_->peek()); ++breaks) in_->takeBreak();
  return breaks;
}

// One line end reads as a space, and each further one as a line end.
void ScalarScanner::fold(size_t breaks) {
  if (breaks == 1) buffer_ += ' ';
  buffer_.append(breaks - 1, '\n');
}

bool ScalarScanner::takeEscape() {
  const size_t start = in_->offset();
  const char letter = in_->peek(1);
  in_->advance(letter == '\0' ? 1 : 2);
  if (const size_t known = kEscapeLetters.find(letter); known != std::string_view::npos) {
    appendUtf8(buffer_, kEscaped[known]);
    return true;
  }
  const auto takeHex = [&](size_t digits, char32_t& value) {
    for (; digits > 0 && hexDigitValue(in_->peek()) < 16; --digits, in_->advance()) {
      value = value << 4U | hexDigitValue(in_->peek());
    }
    return digits == 0;
  };
  const size_t kind = "0xuU"sv.find(letter);
  char32_t character = 0;
  bool known = kind != std::string_view::npos && takeHex(kind == 0 ? 0 : 1U << kind, character);
  // JSON writes a character beyond the first plane as two halves.
  if (known && character >= 0xD800 && character < 0xDC00 && in_->peek() == '\\' &&
      in_->peek(1) == 'u') {
    in_->advance(2);
    char32_t low = 0;
    known = takeHex(4, low) && low >= 0xDC00 && low < 0xE000;
    character = 0x10000 + ((character - 0xD800) << 10U) + (low - 0xDC00);
  }
  while (isContinuationByte(in_->peek())) in_->advance();
  const Span span = spanOf(start, in_->offset());
  if (!known || character > 0x10FFFF || (character >= 0xD800 && character < 0xE000)) {
    in_->error(span, format("{} is not an escape; for a backslash write two, or use single quotes",
                            quoted(in_->slice(start, in_->offset()))));
    return false;
  }
  if (character == 0) in_->error(span, "a BYML string cannot hold a NUL character");
  if (character != 0) appendUtf8(buffer_, character);
  return character != 0;
}

// At a line end, or a backslash before one. Returns whether the string goes on.
bool ScalarScanner::foldInQuotes(Context context, char quote, size_t kept) {
  const bool isEscaped = in_->peek() == '\\';
  if (isEscaped) in_->advance();
  const size_t breaks = takeBreaks();
  if (!isEscaped) buffer_.resize(kept);
  if (!isEscaped || breaks > 1) fold(breaks);
  // Otherwise one forgotten quote would swallow the entries up to the next.
  return !in_->atDocumentMarker() && (in_->indent() > context.indent || in_->peek() == quote);
}

Scalar ScalarScanner::inQuotes(Context context) {
  const Cursor::Mark start = in_->mark();
  const char quote = in_->peek();
  in_->advance();
  buffer_.clear();
  bool failed = false;
  size_t kept = 0;  // blanks at the end of a line are dropped, down to this length
  while (!in_->atEnd()) {
    const char c = in_->peek();
    const bool isEscape = c == '\\' && quote == '"';
    if (c == quote && (quote == '"' || in_->peek(1) != quote)) {
      in_->advance();
      return {buffer_, in_->offset(), false, failed};
    }
    if (isBreak(c) || (isEscape && isBreak(in_->peek(1)))) {
      if (!foldInQuotes(context, quote, kept)) break;
    } else if (isEscape) {
      failed = !takeEscape() || failed;
    } else {
      buffer_ += c;
      in_->advance(c == quote ? 2 : 1);
      if (isBlank(c)) continue;
    }
    kept = buffer_.size();
  }
  in_->reset(start);
  in_->moveTo(in_->lineEnd());
  in_->error(spanOf(start.offset, start.offset + 1),
             "this quote is not closed; if the string goes on, indent its further lines");
  return {{}, in_->offset(), false, true};
}

ScalarScanner::BlockHeader ScalarScanner::blockHeader(int parentIndent) {
  BlockHeader header{in_->peek() == '>'};
  for (in_->advance();; in_->advance()) {
    const char c = in_->peek();
    if ((c == '+' || c == '-') && header.chomping == 0) {
      header.chomping = c;
    } else if (c >= '1' && c <= '9' && header.indent == 0) {
      header.indent = std::max(parentIndent, 0) + (c - '0');
    } else {
      return header;
    }
  }
}

Scalar ScalarScanner::block(int parentIndent) {
  const size_t start = in_->offset();
  auto [folds, chomping, indent] = blockHeader(parentIndent);
  Scalar scalar{{}, in_->offset()};
  in_->skipBlanks();
  scalar.failed = !in_->atLineEnd() && in_->peek() != '#';
  in_->moveTo(in_->lineEnd());
  if (scalar.failed) {
    in_->error(
        spanOf(start, start + 1),
        "the text after | or > starts on the next line; if this is a string, put it in quotes");
  }

  buffer_.clear();
  size_t breaks = 0;                                // since the header, or the last line of text
  int leastIndent = std::max(parentIndent + 1, 1);  // blank lines before the text raise it
  bool hasText = false;
  bool lastWasIndented = false;
  while (isBreak(in_->peek())) {
    in_->takeBreak();
    ++breaks;
    const bool onlySpaces = in_->atLineEnd() && !in_->isIndentedWithTab();
    leastIndent = std::max(leastIndent, in_->indent());
    if (onlySpaces && (indent == 0 || in_->indent() <= indent)) continue;
    if (indent == 0) indent = leastIndent;
    if (in_->indent() < indent) break;
    scalar.end = in_->lineEnd();
    const std::string_view line = in_->slice(in_->lineStart() + indent, scalar.end);
    const bool isIndented = isBlank(line[0]);
    if (hasText && folds && !isIndented && !lastWasIndented) {
      fold(breaks);
    } else {
      buffer_.append(hasText ? breaks : breaks - 1, '\n');
    }
    buffer_ += line;
    in_->moveTo(scalar.end);
    breaks = 0;
    hasText = true;
    lastWasIndented = isIndented;
  }
  if (!hasText && breaks > 0) --breaks;
  if (chomping == '+') buffer_.append(breaks, '\n');
  if (chomping == 0 && hasText && breaks > 0) buffer_ += '\n';
  scalar.text = buffer_;
  return scalar;
}

}  // namespace lw::byml
