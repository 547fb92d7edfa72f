#include "formats/xlink/assist/syntax.h"

#include "base/index_of.h"
#include "formats/xlink/text/characters.h"
#include "formats/xlink/text/literals.h"
#include "formats/xlink/words.h"

namespace lw::xlink::assist {

size_t lineStart(std::string_view text, size_t offset) {
  return text.substr(0, offset).find_last_of("\r\n") + 1;
}

size_t lineEnd(std::string_view text, size_t offset) {
  return std::min(text.find_first_of("\r\n", offset), text.size());
}

Span Syntax::span(uint32_t first, uint32_t end) const {
  const uint32_t offset = span(first).offset;
  return {offset, end > first ? span(end - 1).end() - offset : 0};
}

bool Syntax::isName(uint32_t at) const {
  return kind(at) >= TokenKind::Word && kind(at) <= TokenKind::UnclosedString;
}

std::string Syntax::name(uint32_t at) const {
  const std::string_view written = word(at);
  if (kind(at) == TokenKind::String) return unescape(written.substr(1, written.size() - 2));
  return std::string(kind(at) == TokenKind::UnclosedString ? written.substr(1) : written);
}

std::optional<uint32_t> Syntax::number(uint32_t at) const {
  const Literal literal = kind(at) == TokenKind::Word ? classify(word(at)) : Literal{};
  return literal.isInteger() ? std::optional(static_cast<uint32_t>(literal.integer)) : std::nullopt;
}

uint32_t Syntax::tokenFrom(size_t offset) const {
  const auto found =
      std::partition_point(tokens_.begin(), tokens_.end() - 1,
                           [&](const Token& one) { return one.span.offset < offset; });
  return static_cast<uint32_t>(found - tokens_.begin());
}

uint32_t Syntax::tokenAt(size_t offset) const {
  const uint32_t after = tokenFrom(offset);
  const bool starts = after < tokenCount() && span(after).offset == offset;
  const bool touches = after > 0 && span(after - 1).end() >= offset;
  if (starts && (isName(after) || !touches || !isName(after - 1))) return after;
  return touches ? after - 1 : kNone;
}

std::span<const Item> Syntax::descendants(const Item& item) const {
  return items().subspan(indexOf(item) + 1, item.descendants);
}

Items Syntax::children(const Item& item) const {
  Items found;
  const std::span<const Item> inside = descendants(item);
  for (size_t i = 0; i < inside.size(); i += inside[i].descendants + 1) found.push_back(&inside[i]);
  return found;
}

const Item* Syntax::child(const Item& item, std::string_view name) const {
  for (const Item* one : children(item)) {
    if (label(*one) == name) return one;
  }
  return nullptr;
}

const Item* Syntax::parent(const Item& item) const {
  return item.parent != kNone ? &items_[item.parent] : nullptr;
}

const Item* Syntax::ownerOf(uint32_t at) const {
  return at < owners_.size() && owners_[at] != kNone ? &items_[owners_[at]] : nullptr;
}

const Item* Syntax::itemAt(size_t offset) const {
  if (const uint32_t at = tokenAt(offset); at != kNone) return ownerOf(at);
  const uint32_t after = tokenFrom(offset);
  if (after > 0 && span(after - 1).end() > lineStart(text_, offset)) return ownerOf(after - 1);
  const Item* item = ownerOf(after);
  if (item == nullptr || span(after).offset < lineEnd(text_, offset)) return item;
  return item->first == after ? parent(*item) : item;
}

const Item* Syntax::enclosing(const Item* item, List in) const {
  while (item != nullptr && item->in != in) item = parent(*item);
  return item;
}

std::string Syntax::label(const Item& item) const {
  const bool attribute = kind(item.first) == TokenKind::At && item.name == item.first + 1;
  return (attribute ? "@" : "") + std::string(skipWideSpaces(name(item.name)));
}

std::optional<Guid> Syntax::guidAfter(uint32_t key) const {
  return isName(key) && kind(key + 1) == TokenKind::OpenBracket ? number(key + 2) : std::nullopt;
}

Span Syntax::referenceSpan(uint32_t key) const {
  const bool bracket = kind(key + 1) == TokenKind::OpenBracket;
  if (bracket && kind(key + 2) == TokenKind::CloseBracket) return span(key, key + 3);
  return span(key, key + (bracket && kind(key + 3) == TokenKind::CloseBracket ? 4 : 1));
}

Subject Syntax::subjectAt(uint32_t scope) const {
  if (!isName(scope) || kind(scope + 1) != TokenKind::Scope || !isName(scope + 2)) return {};
  return {static_cast<Scope>(lw::indexOf(words::kScopes, name(scope))), name(scope + 2)};
}

std::optional<Body> Syntax::bodyOf(const Item* execute) const {
  if (execute == nullptr || execute->in != List::TableFields || label(*execute) != "Execute") {
    return std::nullopt;
  }
  const size_t body = lw::indexOf(words::kBodies, name(execute->value));
  return body < words::kBodies.size() ? std::optional(static_cast<Body>(body)) : std::nullopt;
}

const Item* Syntax::containerOf(const Item& item) const {
  return enclosing(&item, List::TableFields);
}

const Item* Syntax::findTable(Guid guid) const {
  for (const Item& item : items_) {
    if (item.in == List::Tables && guidAfter(item.name) == guid) return &item;
  }
  return nullptr;
}

Items Syntax::itemsIn(List list) const {
  Items found;
  for (const Item& item : items_) {
    if (item.in == list) found.push_back(&item);
  }
  return found;
}

}  // namespace lw::xlink::assist
