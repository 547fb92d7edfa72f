#pragma once

// The classes of character that the lexer and the printer must agree on.

#include <array>
#include <cstdint>
#include <string_view>

namespace lw::xlink {

enum class CharClass : uint8_t { Word, Space, LineEnd, Delimiter };

inline constexpr std::array<CharClass, 256> kCharClasses = [] {
  std::array<CharClass, 256> classes{};
  for (const char c : std::string_view(" \t\v\f")) classes[c] = CharClass::Space;
  for (const char c : std::string_view("\r\n")) classes[c] = CharClass::LineEnd;
  for (const char c : std::string_view("\"=!<>(){}[]@,#:")) classes[c] = CharClass::Delimiter;
  return classes;
}();

constexpr CharClass classOf(char c) { return kCharClasses[static_cast<uint8_t>(c)]; }

// Web pages and Japanese keyboards put these where plain spaces were meant.
constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::string_view kIdeographicSpace = "\u3000";

// The length of the wide space that `text` starts with, or 0.
constexpr size_t wideSpaceLength(std::string_view text) {
  if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  return text.starts_with(kIdeographicSpace) ? kIdeographicSpace.size() : 0;
}

constexpr std::string_view skipWideSpaces(std::string_view text) {
  while (const size_t length = wideSpaceLength(text)) text.remove_prefix(length);
  return text;
}

// Removes plain and wide spaces from both ends.
constexpr std::string_view trimSpaces(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    text = skipWideSpaces(text);
    while (!text.empty() && classOf(text.front()) == CharClass::Space) text.remove_prefix(1);
    while (!text.empty() && classOf(text.back()) == CharClass::Space) text.remove_suffix(1);
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
    if (text.ends_with(kIdeographicSpace)) text.remove_suffix(kIdeographicSpace.size());
  }
  return text;
}

constexpr bool startsWithCurlyQuote(std::string_view text) {
  return text.starts_with("\u201C") || text.starts_with("\u201D") || text.starts_with("\u201E") ||
         text.starts_with("\u2018") || text.starts_with("\u2019");
}

}  // namespace lw::xlink
