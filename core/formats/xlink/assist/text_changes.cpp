#include "formats/xlink/assist/text_changes.h"

#include <algorithm>

#include "base/index_of.h"
#include "formats/xlink/assist/glossary.h"
#include "formats/xlink/text/characters.h"

namespace lw::xlink::assist {
namespace {

constexpr std::string_view kLevel = "  ";

Span between(size_t from, size_t to) {
  return {static_cast<uint32_t>(from), static_cast<uint32_t>(to - from)};
}

// That of the line that a token is on.
std::string indentOf(const Syntax& syntax, uint32_t token) {
  while (token > 0 && !syntax.token(token).startsLine) --token;
  const size_t offset = syntax.span(token).offset;
  return std::string(syntax.text(between(lineStart(syntax.text(), offset), offset)));
}

std::string layOut(std::string_view text, std::string_view indent) {
  const std::string_view level = indent.ends_with('\t') ? "\t" : kLevel;
  std::string lines;
  for (const char c : text) {
    lines += c == '\t' ? level : std::string_view(&c, 1);
    if (c == '\n') lines += indent;
  }
  return lines;
}

std::string onOneLine(std::string_view text) {
  std::string line(text);
  std::erase(line, '\t');
  std::ranges::replace(line, '\n', ' ');
  return line;
}

// Puts a laid-out item after a token: on a new line if the token ends its own.
TextChange putAfter(const Syntax& syntax, uint32_t token, const std::string& indent,
                    const std::string& text) {
  const size_t end = syntax.span(token).end();
  if (syntax.token(token + 1).startsLine) {
    const size_t at = lineEnd(syntax.text(), end);
    return {between(at, at), "\n" + indent + text};
  }
  return {between(end, end), " " + text + (syntax.span(token + 1).offset == end ? " " : "")};
}

}  // namespace

std::string applyChanges(std::string_view text, TextChanges changes) {
  std::ranges::stable_sort(changes, {}, [](const TextChange& one) { return one.span.offset; });
  std::string changed;
  changed.reserve(text.size());
  size_t copied = 0;
  for (const TextChange& change : changes) {
    if (change.span.offset < copied) continue;
    changed.append(text.substr(copied, change.span.offset - copied)).append(change.text);
    copied = change.span.end();
  }
  return changed.append(text.substr(copied));
}

TextChange replaceTokens(const Syntax& syntax, uint32_t first, uint32_t end,
                         std::string_view text) {
  return {syntax.span(first, end),
          syntax.token(end).startsLine ? layOut(text, indentOf(syntax, first)) : onOneLine(text)};
}

TextChange insertItem(const Syntax& syntax, const Item& parent, const Item* after,
                      std::string_view text) {
  const std::string outer = indentOf(syntax, parent.headingEnd - 1);
  std::string indent = outer + layOut("\t", outer);
  const Items siblings = syntax.children(parent);
  for (const Item* sibling : siblings) {
    if (syntax.token(sibling->first).startsLine) indent = indentOf(syntax, sibling->first);
  }
  const uint32_t opening = parent.headingEnd - (parent.braces ? 0 : 1);
  const uint32_t last = after != nullptr ? after->end - 1 : opening;
  if (syntax.token(last + 1).startsLine)
    return putAfter(syntax, last, indent, layOut(text, indent));
  if (!parent.braces && siblings.empty()) {
    return putAfter(syntax, last, indent, "{ " + onOneLine(text) + " }");
  }
  if (siblings.empty() && parent.closed && syntax.token(parent.end).startsLine) {
    return {between(syntax.span(opening).end(), syntax.span(opening + 1).offset),
            "\n" + indent + layOut(text, indent) + "\n" + outer};
  }
  return putAfter(syntax, last, indent, onOneLine(text));
}

TextChange insertAfter(const Syntax& syntax, const Item& item, std::string_view text) {
  return putAfter(syntax, item.end - 1, indentOf(syntax, item.first), std::string(text));
}

TextChange removeItem(const Syntax& syntax, const Item& item) {
  const std::string_view text = syntax.text();
  const Span span = syntax.span(item);
  if (!syntax.token(item.first).startsLine) {
    return {between(syntax.span(item.first - 1).end(), span.end())};
  }
  size_t end = span.end();
  while (end < text.size() && classOf(text[end]) == CharClass::Space) ++end;
  if (end < lineEnd(text, end)) return {between(span.offset, end)};
  end = std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size());
  return {between(lineStart(text, span.offset), end)};
}

TextChange insertInOrder(const Syntax& syntax, const Item& parent,
                         std::span<const std::string_view> order, std::string_view name,
                         std::string_view text) {
  const Item* after = nullptr;
  for (const Item* sibling : syntax.children(parent)) {
    if (indexOf(order, syntax.label(*sibling)) < indexOf(order, name)) after = sibling;
  }
  return insertItem(syntax, parent, after, text);
}

TextChange insertField(const Syntax& syntax, const Item& parent, std::string_view name,
                       std::string_view text) {
  std::vector<std::string_view> order;
  for (const FieldInfo& field : fieldsOf(parent.holds)) order.push_back(field.name);
  return insertInOrder(syntax, parent, order, name, text);
}

}  // namespace lw::xlink::assist
