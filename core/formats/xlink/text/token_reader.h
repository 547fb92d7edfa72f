#pragma once

// The grammar's building blocks: single values, fields and blocks, and recovery from errors.

#include <span>
#include <utility>

#include "formats/xlink/games.h"
#include "formats/xlink/rules.h"
#include "formats/xlink/store.h"
#include "formats/xlink/text/lexer.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink {

using Words = std::span<const std::string_view>;

// Abandons the current item, once its error is reported. The enclosing block goes on.
struct SyntaxError {};

// Abandons the whole text.
struct TooManyErrors {};

// The fields of one kind of record, and which of them have been given.
struct Fields {
  Words names;
  std::string_view owner;   // for messages: "a call table"
  uint32_t repeatable = 0;  // a bit for each field that is a list, and may be continued
  uint32_t given = 0;

  bool has(size_t field) const { return (given & (1U << field)) != 0; }
};

class TokenReader {
 public:
  TokenReader(std::string_view text, Store& store, Encoding encoding, Diagnostics& diagnostics)
      : lexer_(text), store_(&store), encoding_(encoding), diagnostics_(&diagnostics) {}

  Store& store() const { return *store_; }
  Encoding encoding() const { return encoding_; }
  const Token& token() const { return lexer_.token(); }
  std::string_view text() const { return lexer_.text(); }
  const Token& previous() const { return previous_; }

  // From the start of `first` to the end of the last token read.
  Span since(Span first) const { return {first.offset, previous_.span.end() - first.offset}; }

  bool at(TokenKind kind) const { return token().kind == kind; }
  bool atWord(std::string_view word) const { return at(TokenKind::Word) && text() == word; }
  bool followedBy(TokenKind kind) const;
  Literal literal() const;

  void advance() {
    if (token().depth < margin_) checkMargin();
    previous_ = token();
    lexer_.advance();
  }
  // Takes `length` bytes from the start of the token as one word, whatever they hold.
  void advanceBy(size_t length) {
    lexer_.stretchToken(length);
    advance();
  }
  // Goes on after `last`, a later token that the caller knows to be there.
  void skipPast(const Token& last) {
    lexer_.jumpTo(last);
    advance();
  }
  std::string_view source() const { return lexer_.source(); }
  std::string_view rest() const { return source().substr(token().span.offset); }

  bool accept(TokenKind kind) {
    const bool found = at(kind);
    if (found) advance();
    return found;
  }
  bool acceptWord(std::string_view word) { return atWord(word) && accept(TokenKind::Word); }
  void expect(TokenKind kind, std::string_view spelling) {
    if (!accept(kind)) unexpected(spelling);
  }
  void expectAssign() { expect(TokenKind::Assign, "'='"); }
  void expectSymbol(std::string_view word);  // <value>, <null> and the like

  void error(Span span, std::string message, std::string_view rule = {});
  void warn(Span span, std::string message, std::string_view rule = {});
  [[noreturn]] void fail(Span span, std::string message, std::string_view rule = {});
  [[noreturn]] void unexpected(std::string_view wanted);

  // `what` names the thing for messages.
  StringId name(std::string_view what);
  int64_t integer(int64_t lowest, int64_t highest, std::string_view what);
  template <typename T>
  T integer(std::string_view what) {
    return static_cast<T>(
        integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max(), what));
  }
  Float real(std::string_view what);
  bool boolean(std::string_view what);
  size_t choice(Words words, std::string_view what);

  // Reads the name of a field or a section, and returns its index.
  size_t field(Fields& fields) { return field(fields, text()); }
  size_t field(Fields& fields, std::string_view readAs);

  // Calls `item` for each item of a block, in braces or by indentation.
  template <typename Item>
  void block(Item item) {
    const Block opened = openBlock();
    const Margin margin(*this, opened.depth);
    while (continues(opened)) attempt(item);
  }

  // Calls `item`, and after a SyntaxError skips to where the next item should be.
  template <typename Item>
  void attempt(Item& item) {
    const Token first = token();
    itemStart_ = first.span.offset;
    try {
      item();
    } catch (const SyntaxError&) {
      recover(first);
    }
  }

  // Calls `item` until the text ends or has too many errors.
  template <typename Item>
  void readToEnd(Item item) {
    try {
      while (!at(TokenKind::End)) attempt(item);
    } catch (const TooManyErrors&) {  // NOLINT(bugprone-empty-catch): it has been reported
    }
  }

  bool atBlock() const;
  void skipBlock();

  bool inIndentedBlock() const { return margin_ > 0; }

  size_t errorCount() const { return errors_; }
  size_t diagnosticCount() const { return diagnostics_->size(); }

  // Counts the errors after which a call table or a block may have gone unread.
  size_t losses() const { return losses_; }

  // To come back to a place later.
  struct Position {
    Lexer lexer;
    Token previous;
  };
  Position position() const { return {lexer_, previous_}; }
  void moveTo(const Position& position) {
    lexer_ = position.lexer;
    previous_ = position.previous;
  }

 private:
  struct Block {
    enum class Style : uint8_t { Empty, Braces, Indented } style;
    uint32_t depth;
    Span opening;
  };

  // An item of an indented block cannot go on to the left of that block.
  class Margin {
   public:
    Margin(TokenReader& in, uint32_t depth)
        : margin_(&in.margin_), outer_(std::exchange(in.margin_, depth)) {}
    ~Margin() { *margin_ = outer_; }
    Margin(const Margin&) = delete;
    Margin& operator=(const Margin&) = delete;

   private:
    uint32_t* margin_;
    uint32_t outer_;
  };

  void checkMargin();
  Block openBlock();
  bool continues(const Block& block) {
    if (block.style == Block::Style::Braces && !at(TokenKind::End)) {
      return !accept(TokenKind::CloseBrace);
    }
    return continuesUnbraced(block);
  }
  bool continuesUnbraced(const Block& block);
  void recover(const Token& first);
  std::string_view wordOrString() const;
  void finishNumber();
  [[noreturn]] void failUnknown(Words words, std::string_view what);

  Lexer lexer_;
  Token previous_;
  Store* store_;
  Encoding encoding_;
  Diagnostics* diagnostics_;
  uint32_t margin_ = 0;
  uint32_t itemStart_ = 0;
  size_t errors_ = 0;
  size_t losses_ = 0;
  bool reportedEnd_ = false;

  // A value is looked at once to choose how to read it, and again to read it.
  mutable Literal literal_;
  mutable uint32_t literalAt_ = kNone;
};

}  // namespace lw::xlink
