#pragma once

// Small changes to a text that leave the rest of it, comments and layout included, as it is.

#include "formats/xlink/assist/syntax.h"

namespace lw::xlink::assist {

struct TextChange {
  Span span;
  std::string text;
};

using TextChanges = std::vector<TextChange>;

// Of two that overlap, the later is dropped.
std::string applyChanges(std::string_view text, TextChanges changes);

// New text is written with a tab for each level, as snippets are. These give it the indentation of
// its place, or put it on one line if its neighbours share one.
TextChange replaceTokens(const Syntax& syntax, uint32_t first, uint32_t end, std::string_view text);
TextChange insertItem(const Syntax& syntax, const Item& parent, const Item* after,
                      std::string_view text);

// Puts an item that is laid out already after another of the same block.
TextChange insertAfter(const Syntax& syntax, const Item& item, std::string_view text);

// With its lines, if it has them to itself. A comment after it stays.
TextChange removeItem(const Syntax& syntax, const Item& item);

// Adds a field or a parameter after the last of those that `order` puts before it.
TextChange insertInOrder(const Syntax& syntax, const Item& parent,
                         std::span<const std::string_view> order, std::string_view name,
                         std::string_view text);
TextChange insertField(const Syntax& syntax, const Item& parent, std::string_view name,
                       std::string_view text);

// The outcome of a command on one page.
struct Rewrite {
  std::string text;
  std::string summary;
  std::optional<Span> reveal;
};

}  // namespace lw::xlink::assist
