#pragma once

// The shape of a page's text, whether or not it parses. The parser says what a text means and what
// is wrong with it; this says only where each thing is, and never fails.

#include <span>
#include <string>

#include "formats/xlink/model.h"
#include "formats/xlink/text/lexer.h"

namespace lw::xlink::assist {

// What a block holds.
enum class List : uint8_t {
  None,
  Unknown,
  Page,
  DefineLists,
  Defines,
  UserItems,
  UserParams,
  AssetParams,
  TriggerParams,
  LocalProperties,
  Slots,
  Actions,
  Watches,
  ActionTriggers,
  PropertyTriggers,
  AlwaysTriggers,
  Tables,
  TableFields,
  ActionTriggerFields,
  PropertyTriggerFields,
  AlwaysTriggerFields,
  RandomFields,
  CurveFields,
  GroupFields,
  GridParts,
  Points,
  Groups,
  Cells,
};

constexpr bool holdsParams(List list) {
  return list >= List::UserParams && list <= List::TriggerParams;
}
constexpr bool holdsTriggers(List list) {
  return list >= List::ActionTriggers && list <= List::AlwaysTriggers;
}
// Its items are named by fixed words.
constexpr bool holdsFields(List list) {
  return list == List::DefineLists || list == List::UserItems ||
         (list >= List::TableFields && list <= List::GridParts);
}

// A heading, and any block after it. The numbers are those of tokens, or kNone.
struct Item {
  List in = List::Page;
  List holds = List::None;
  bool braces = false;
  bool closed = false;  // its last token is its '}'
  uint32_t first = 0;
  uint32_t name = kNone;    // its field, key, name or trigger's GUID
  uint32_t value = kNone;   // the first after '='
  uint32_t target = kNone;  // the first of a reference, or of a <null> in place of one
  uint32_t headingEnd = 0;
  uint32_t end = 0;
  uint32_t parent = kNone;   // an item's number
  uint32_t descendants = 0;  // how many of the items after this one are inside it
};

using Items = std::vector<const Item*>;

enum class PageKind : uint8_t { Defines, User };

// What a switch, curve or trigger looks at, as it is written.
struct Subject {
  Scope scope = Scope::None;
  std::string name;
};

class Syntax {
 public:
  // The text must outlive this.
  Syntax(std::string_view text, PageKind page);

  std::string_view text() const { return text_; }
  PageKind page() const { return page_; }

  // Any number will do for a token: one that is none is the end of the text.
  const Token& token(uint32_t at) const { return tokens_[std::min<size_t>(at, tokenCount())]; }
  uint32_t tokenCount() const { return static_cast<uint32_t>(tokens_.size() - 1); }
  TokenKind kind(uint32_t at) const { return token(at).kind; }
  Span span(uint32_t at) const { return token(at).span; }
  Span span(uint32_t first, uint32_t end) const;
  Span span(const Item& item) const { return span(item.first, item.end); }
  std::string_view text(Span span) const { return text_.substr(span.offset, span.length); }
  std::string_view word(uint32_t at) const { return text(span(at)); }
  bool isName(uint32_t at) const;
  std::string name(uint32_t at) const;  // without quotes or escapes
  std::optional<uint32_t> number(uint32_t at) const;

  // The token that holds or touches an offset, a name for choice; or kNone.
  uint32_t tokenAt(size_t offset) const;
  // The first token that starts at or after an offset.
  uint32_t tokenFrom(size_t offset) const;

  std::span<const Item> items() const { return items_; }
  size_t indexOf(const Item& item) const { return static_cast<size_t>(&item - items_.data()); }
  std::span<const Item> descendants(const Item& item) const;
  Items children(const Item& item) const;
  const Item* child(const Item& item, std::string_view name) const;
  const Item* parent(const Item& item) const;
  const Item* ownerOf(uint32_t at) const;

  // The innermost item at an offset. A line's indentation and its end count as part of the line.
  const Item* itemAt(size_t offset) const;
  // The item itself, or the nearest around it, that stands in such a list.
  const Item* enclosing(const Item* item, List in) const;

  // A field's or parameter's name. An attribute has its '@'.
  std::string label(const Item& item) const;
  // Of "Key[GUID]", given the key.
  std::optional<Guid> guidAfter(uint32_t key) const;
  Span referenceSpan(uint32_t key) const;
  // Of "Local::Name", given the scope.
  Subject subjectAt(uint32_t scope) const;
  // Of an "Execute =", if it is one.
  std::optional<Body> bodyOf(const Item* execute) const;
  // The "Execute =" of the container that lists a call table or a cell; null at top level.
  const Item* containerOf(const Item& item) const;

  const Item* findTable(Guid guid) const;
  Items itemsIn(List list) const;

 private:
  friend class SyntaxReader;

  std::string_view text_;
  PageKind page_;
  std::vector<Token> tokens_;
  std::vector<Item> items_;
  std::vector<uint32_t> owners_;  // for each token
};

size_t lineStart(std::string_view text, size_t offset);
size_t lineEnd(std::string_view text, size_t offset);

}  // namespace lw::xlink::assist
