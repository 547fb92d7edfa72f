#pragma once

#include <string_view>

#include "base/diagnostic.h"

namespace lw::xlink {

enum class TokenKind : uint8_t {
  End,
  Word,
  String,
  UnclosedString,
  Assign,
  Arrow,
  Scope,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  OpenParen,
  CloseParen,
  OpenBrace,
  CloseBrace,
  OpenBracket,
  CloseBracket,
  At,
  Comma,
  Colon,
  Bang,
};

struct Token {
  TokenKind kind = TokenKind::End;
  bool startsLine = true;
  uint32_t depth = 0;  // the indentation of its line
  Span span;
};

// Holds one token of a text. Comments and rulers are whitespace. Copy a lexer to look ahead.
class Lexer {
 public:
  explicit Lexer(std::string_view text, uint32_t offset = 0);

  const Token& token() const { return token_; }
  std::string_view text() const { return {text_.data() + token_.span.offset, token_.span.length}; }
  std::string_view source() const { return text_; }

  void advance() { scanFrom(token_.span.end()); }

  // Makes a later token the current one, without reading what lies between.
  void jumpTo(const Token& token) { token_ = token; }

  void stretchToken(size_t length) {
    token_.kind = TokenKind::Word;
    token_.span.length = static_cast<uint32_t>(length);
  }

  // Drops the token's first character: "<value>==1" starts with the token ">=".
  void splitToken() { scanFrom(token_.span.offset + 1); }

 private:
  void scanFrom(size_t at, bool atLineStart = false);
  size_t findWordEnd(size_t at) const;
  size_t skipIndentation(size_t at);
  size_t skipWideIndentation(size_t lineStart, size_t at);
  size_t skipRuler(size_t at) const;
  size_t findLineEnd(size_t at) const;
  size_t scanString(size_t at);
  size_t scanPunctuation(size_t at);
  char peek(size_t at) const { return at < text_.size() ? text_[at] : '\n'; }

  std::string_view text_;
  Token token_;
};

}  // namespace lw::xlink
