#include "formats/xlink/text/token_reader.h"

#include <algorithm>

#include "base/format.h"
#include "base/index_of.h"
#include "base/spelling.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/text/characters.h"

namespace lw::xlink {
namespace {

constexpr std::string_view kCurlyQuotes =
    "curly quotes do not make a string; use straight ones: \"";

}  // namespace

bool TokenReader::followedBy(TokenKind kind) const {
  Lexer ahead = lexer_;
  ahead.advance();
  return ahead.token().kind == kind;
}

Literal TokenReader::literal() const {
  if (literalAt_ != token().span.offset) {
    literalAt_ = token().span.offset;
    literal_ = at(TokenKind::Word) ? classify(text()) : Literal{};
  }
  return literal_;
}

void TokenReader::expectSymbol(std::string_view word) {
  if (accept(TokenKind::Less) && acceptWord(word)) {
    if (accept(TokenKind::Greater)) return;
    if (at(TokenKind::GreaterOrEqual)) {
      lexer_.splitToken();
      return;
    }
  }
  unexpected(format("<{}>", word));
}

void TokenReader::error(Span span, std::string message, std::string_view rule) {
  if (!diagnostics_->empty() && diagnostics_->back().span.offset == span.offset &&
      diagnostics_->back().severity == Severity::Error) {
    return;
  }
  if (++errors_ > kMaxErrors) {
    diagnostics_->push_back({Severity::Error, span, std::string(kTooManyErrors)});
    throw TooManyErrors();
  }
  diagnostics_->push_back({Severity::Error, span, std::move(message), rule});
}

void TokenReader::warn(Span span, std::string message, std::string_view rule) {
  diagnostics_->push_back({Severity::Warning, span, std::move(message), rule});
}

void TokenReader::fail(Span span, std::string message, std::string_view rule) {
  error(span, std::move(message), rule);
  throw SyntaxError();
}

void TokenReader::unexpected(std::string_view wanted) {
  if (at(TokenKind::UnclosedString)) fail(token().span, "this string has no closing quote");
  if (startsWithCurlyQuote(text())) {
    fail(token().span, std::string(kCurlyQuotes), rules::kCurlyQuotes);
  }
  if (at(TokenKind::End)) {
    fail(previous_.span, format("expected {} after this, but the text ends", wanted));
  }
  const bool wide = at(TokenKind::Word) && trimSpaces(text()) != text();
  const std::string found =
      format("{}{}", at(TokenKind::String) ? "the string " : "", quoted(text()));
  const bool lineUnfinished =
      token().startsLine && token().span.offset != itemStart_ &&
      (previous_.kind == TokenKind::Assign || previous_.kind == TokenKind::Arrow ||
       previous_.kind == TokenKind::Scope || wanted.starts_with('\''));
  if (lineUnfinished) fail(previous_.span, format("expected {} after this", wanted));
  fail(token().span, format("expected {}, found {}{}", wanted, found,
                            wide ? ", which has a no-break or ideographic space in it" : ""));
}

StringId TokenReader::name(std::string_view what) {
  std::string_view value = text();
  std::string unescaped;
  if (at(TokenKind::String)) {
    value = value.substr(1, value.size() - 2);
    if (value.find('\\') != std::string_view::npos) value = unescaped = unescape(value);
  } else if (!at(TokenKind::Word) || startsWithCurlyQuote(value)) {
    unexpected(what);
  }
  if (value.find('\0') != std::string_view::npos) {
    error(token().span, "a string cannot hold a NUL, or half of a surrogate pair");
  } else if (encoding_ != Encoding::Utf8 && !isAscii(value) && !encode(value, encoding_)) {
    error(token().span, describeUnencodable(value));
  }
  advance();
  return store_->intern(value);
}

// Outside brackets, a comma that touches digits on both sides can only be a decimal comma.
void TokenReader::finishNumber() {
  const Token before = previous_;
  advance();
  if (!at(TokenKind::Comma) || before.kind == TokenKind::OpenParen ||
      before.kind == TokenKind::Colon) {
    return;
  }
  const std::string_view rest = lexer_.source().substr(previous_.span.end());
  if (rest.size() > 1 && rest[0] == ',' && rest[1] >= '0' && rest[1] <= '9') {
    fail(token().span, "a decimal comma; write a point instead, as in 0.5", rules::kDecimalComma);
  }
}

int64_t TokenReader::integer(int64_t lowest, int64_t highest, std::string_view what) {
  const Literal number = literal();
  if (!number.isInteger()) unexpected(format("a whole number for {}", what));
  if (number.integer < lowest || number.integer > highest) {
    error(token().span, format("{} is out of range for {}, which goes from {} to {}",
                               quoted(text()), what, lowest, highest));
  }
  finishNumber();
  return std::clamp(number.integer, lowest, highest);
}

Float TokenReader::real(std::string_view what) {
  const LiteralKind kind = literal().kind;
  if (kind != LiteralKind::Float && kind != LiteralKind::Decimal) {
    unexpected(format("a number for {}", what));
  }
  const std::optional<Float> value = parseFloat(text());
  if (!value) {
    error(token().span, format("{} is out of range for a 32-bit float", quoted(text())));
  }
  finishNumber();
  return value.value_or(Float{});
}

// A fixed word that is the value of a field may be quoted.
std::string_view TokenReader::wordOrString() const {
  if (at(TokenKind::String)) return text().substr(1, text().size() - 2);
  return at(TokenKind::Word) ? text() : std::string_view();
}

bool TokenReader::boolean(std::string_view what) {
  const Literal value = classify(wordOrString());
  if (value.kind != LiteralKind::Bool) unexpected(format("true or false for {}", what));
  advance();
  return value.integer != 0;
}

void TokenReader::failUnknown(Words words, std::string_view what) {
  const std::string_view word = wordOrString();
  if (word.empty() || startsWithCurlyQuote(word)) unexpected(listChoices(words));
  fail(token().span, format("{} is not {}{}", quoted(word), what, suggestChoice(word, words)),
       rules::kUnknownWord);
}

size_t TokenReader::choice(Words words, std::string_view what) {
  const size_t index = indexOf(words, wordOrString());
  if (index == words.size()) failUnknown(words, what);
  advance();
  return index;
}

size_t TokenReader::field(Fields& fields, std::string_view readAs) {
  size_t index = indexOf(fields.names, readAs);
  if (index == fields.names.size()) index = indexOf(fields.names, skipWideSpaces(text()));
  if (index == fields.names.size()) {
    if (!at(TokenKind::Word)) unexpected(listChoices(fields.names));
    failUnknown(fields.names, format("part of {}", fields.owner));
  }
  const uint32_t bit = 1U << index;
  if ((fields.given & bit & ~fields.repeatable) != 0) {
    fail(token().span, format("{} is given twice", fields.names[index]), rules::kGivenTwice);
  }
  fields.given |= bit;
  advance();
  return index;
}

void TokenReader::checkMargin() {
  if (!token().startsLine || at(TokenKind::OpenBrace)) return;
  error(token().span, "this line goes on with the one before, but is indented less than its block");
}

bool TokenReader::atBlock() const {
  return at(TokenKind::OpenBrace) ||
         (token().startsLine && token().depth > previous_.depth && !at(TokenKind::CloseBrace));
}

TokenReader::Block TokenReader::openBlock() {
  if (accept(TokenKind::OpenBrace)) return {Block::Style::Braces, 0, previous_.span};
  if (atBlock()) return {Block::Style::Indented, token().depth, previous_.span};
  if (!token().startsLine && !at(TokenKind::CloseBrace)) unexpected("'{'");
  return {Block::Style::Empty, 0, previous_.span};
}

bool TokenReader::continuesUnbraced(const Block& block) {
  if (block.style == Block::Style::Braces) {
    if (!reportedEnd_) error(block.opening, "this '{' is never closed");
    reportedEnd_ = true;
    return false;
  }
  while (block.style == Block::Style::Indented && !at(TokenKind::CloseBrace)) {
    if (token().startsLine && token().depth <= block.depth) return token().depth == block.depth;
    Token level = token();
    level.depth = block.depth;
    if (token().startsLine) {
      error(token().span, format("this line is indented by {}, which matches no open block; the "
                                 "nearest is indented by {}",
                                 token().depth, block.depth));
    } else {
      error(token().span, format("expected the end of the line, found {}; without braces each "
                                 "item has a line of its own",
                                 quoted(text())));
    }
    recover(level);
  }
  return false;
}

void TokenReader::recover(const Token& first) {
  const Margin none(*this, 0);
  bool lost = previous_.kind == TokenKind::OpenBracket || previous_.kind == TokenKind::CloseBracket;
  size_t open = 0;
  for (; !at(TokenKind::End); advance()) {
    const bool moved = token().span.offset > first.span.offset;
    const bool atNextItem =
        token().startsLine && token().depth <= first.depth && !at(TokenKind::OpenBrace);
    if (open == 0 && moved && (atNextItem || at(TokenKind::CloseBrace))) break;
    if (at(TokenKind::OpenBrace)) ++open;
    if (at(TokenKind::CloseBrace) && open > 0) --open;
    lost = lost || open > 0 || at(TokenKind::CloseBracket) || (moved && token().startsLine);
  }
  if (lost) ++losses_;
}

void TokenReader::skipBlock() {
  const Block block = openBlock();
  if (block.style == Block::Style::Empty) return;
  const Margin none(*this, 0);
  const uint32_t headingDepth = previous_.depth;
  const bool braces = block.style == Block::Style::Braces;
  for (size_t open = braces ? 1 : 0; !at(TokenKind::End);) {
    const bool outdented =
        token().startsLine && token().depth <= headingDepth && !at(TokenKind::OpenBrace);
    if (open == 0 && (braces || outdented || at(TokenKind::CloseBrace))) return;
    if (at(TokenKind::OpenBrace)) ++open;
    if (at(TokenKind::CloseBrace)) --open;
    advance();
  }
}

}  // namespace lw::xlink
