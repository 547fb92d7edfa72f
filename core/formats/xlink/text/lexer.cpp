#include "formats/xlink/text/lexer.h"

#include "base/byte_runs.h"
#include "formats/xlink/text/characters.h"

namespace lw::xlink {

Lexer::Lexer(std::string_view text, uint32_t offset) : text_(text) {
  scanFrom(offset, offset == 0 || classOf(text[offset - 1]) == CharClass::LineEnd);
}

void Lexer::scanFrom(size_t at, bool atLineStart) {
  token_.startsLine = atLineStart;
  if (atLineStart) at = skipIndentation(at);
  const size_t size = text_.size();
  while (at < size) {
    const char first = text_[at];
    const CharClass kind = classOf(first);
    size_t end = at + 1;
    if (kind == CharClass::Space) {
      at = end;
      continue;
    }
    if (kind == CharClass::LineEnd) {
      token_.startsLine = true;
      at = skipIndentation(end);
      continue;
    }
    if (kind == CharClass::Word) {
      end = findWordEnd(end);
      if (static_cast<uint8_t>(first) >= 0x80 &&
          skipWideSpaces(text_.substr(at, end - at)).empty()) {
        at = end;
        continue;
      }
      token_.kind = TokenKind::Word;
    } else if (first == '#') {
      at = findLineEnd(at);
      continue;
    } else {
      end = first == '"' ? scanString(at) : scanPunctuation(at);
    }
    token_.span = {static_cast<uint32_t>(at), static_cast<uint32_t>(end - at)};
    return;
  }
  token_ = {TokenKind::End, true, 0, {static_cast<uint32_t>(size), 0}};
}

// The lanes pass over letters, digits and most else that words are made of.
inline size_t Lexer::findWordEnd(size_t at) const {
  if (at + kLaneCount <= text_.size()) {
    const ByteLanes bytes = loadLanes(text_.data() + at);
    const ByteLanes lowered = bytes | 0x20;
    at += firstLane((bytes <= ',') | (bytes - ':' <= '@' - ':') | (lowered == '{') |
                    (lowered == '}'));
  }
  while (classOf(peek(at)) == CharClass::Word) ++at;
  return at;
}

inline size_t Lexer::skipIndentation(size_t at) {
  const size_t lineStart = at;
  for (size_t run = kLaneCount; run == kLaneCount && at + kLaneCount <= text_.size(); at += run) {
    run = firstLane(loadLanes(text_.data() + at) ^ ' ');
  }
  while (classOf(peek(at)) == CharClass::Space) ++at;
  token_.depth = static_cast<uint32_t>(at - lineStart);
  if (static_cast<uint8_t>(peek(at)) >= 0x80) at = skipWideIndentation(lineStart, at);
  return peek(at) == '=' ? skipRuler(at) : at;
}

// A name may start with an ideographic space, and is printed after plain indentation. So one that
// touches a word is indentation only if its line starts with a wide space.
size_t Lexer::skipWideIndentation(size_t lineStart, size_t at) {
  const bool wideLine = wideSpaceLength(text_.substr(lineStart)) > 0;
  while (true) {
    const std::string_view rest = text_.substr(at);
    const size_t wideRun = rest.size() - skipWideSpaces(rest).size();
    if (wideRun == 0 && classOf(peek(at)) != CharClass::Space) return at;
    if (!wideLine && rest.starts_with(kIdeographicSpace) &&
        classOf(peek(at + wideRun)) == CharClass::Word) {
      return at;
    }
    for (const size_t end = at + wideRun; at < end; at += wideSpaceLength(text_.substr(at))) {
      ++token_.depth;
    }
    for (; classOf(peek(at)) == CharClass::Space; ++at) ++token_.depth;
  }
}

// The form without braces puts a line of equals signs around each user.
size_t Lexer::skipRuler(size_t at) const {
  size_t end = at;
  while (peek(end) == '=') ++end;
  const size_t length = end - at;
  while (classOf(peek(end)) == CharClass::Space) ++end;
  const bool alone = classOf(peek(end)) == CharClass::LineEnd || peek(end) == '#';
  return alone && (length > 2 || token_.depth == 0) ? end : at;
}

size_t Lexer::findLineEnd(size_t at) const {
  while (classOf(peek(at)) != CharClass::LineEnd) ++at;
  return at;
}

size_t Lexer::scanString(size_t at) {
  ++at;
  for (size_t run = kLaneCount; run == kLaneCount && at + kLaneCount <= text_.size(); at += run) {
    const ByteLanes bytes = loadLanes(text_.data() + at);
    run = firstLane((bytes <= '"') | (bytes == '\\'));
  }
  for (; classOf(peek(at)) != CharClass::LineEnd; ++at) {
    if (text_[at] == '"') {
      token_.kind = TokenKind::String;
      return at + 1;
    }
    if (text_[at] == '\\' && classOf(peek(at + 1)) != CharClass::LineEnd) ++at;
  }
  token_.kind = TokenKind::UnclosedString;
  return at;
}

inline size_t Lexer::scanPunctuation(size_t at) {
  using enum TokenKind;
  const auto single = [&](TokenKind kind) {
    token_.kind = kind;
    return at + 1;
  };
  const auto either = [&](char second, TokenKind pair, TokenKind alone) {
    return peek(at + 1) == second ? single(pair) + 1 : single(alone);
  };
  switch (text_[at]) {
    case '=': return peek(at + 1) == '>' ? single(Arrow) + 1 : either('=', Equal, Assign);
    case '{': return single(OpenBrace);
    case '}': return single(CloseBrace);
    case '[': return single(OpenBracket);
    case ']': return single(CloseBracket);
    case '(': return single(OpenParen);
    case ')': return single(CloseParen);
    case '<': return either('=', LessOrEqual, Less);
    case '>': return either('=', GreaterOrEqual, Greater);
    case '!': return either('=', NotEqual, Bang);
    case ':': return either(':', Scope, Colon);
    case '@': return single(At);
    default: return single(Comma);
  }
}

}  // namespace lw::xlink
