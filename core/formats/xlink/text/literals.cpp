#include "formats/xlink/text/literals.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

#include "base/encoding.h"
#include "base/format.h"
#include "base/spelling.h"
#include "formats/xlink/text/characters.h"

namespace lw::xlink {
namespace {

constexpr std::string_view kEscapedBytes = "\"\\\b\t\n\f\r";
constexpr std::string_view kEscapeLetters = "\"\\btnfr";

int digitValue(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  if (c >= 'a' && c <= 'f') return c - 'a' + 10;
  return c >= 'A' && c <= 'F' ? c - 'A' + 10 : 16;
}

// Takes the digits that `text` starts with, and returns how many there were.
size_t takeDigits(std::string_view& text, int base, int64_t& value) {
  constexpr int64_t kTooLarge = int64_t{1} << 40U;
  size_t count = 0;
  for (; count < text.size() && digitValue(text[count]) < base; ++count) {
    value = std::min((value * base) + digitValue(text[count]), kTooLarge);
  }
  text.remove_prefix(count);
  return count;
}

bool take(std::string_view& text, char one, char other) {
  if (text.empty() || (text.front() != one && text.front() != other)) return false;
  text.remove_prefix(1);
  return true;
}

Literal classifyPrefixed(std::string_view word, LiteralKind kind, int base) {
  Literal literal = {kind, word[1] == 'X' || word[1] == 'B'};
  word.remove_prefix(2);
  return takeDigits(word, base, literal.integer) > 0 && word.empty() ? literal : Literal{};
}

Literal classifyDecimal(std::string_view word) {
  std::string_view rest = word;
  const bool hasSign = take(rest, '+', '-');
  int64_t value = 0;
  const size_t whole = takeDigits(rest, 10, value);
  if (whole > 0 && rest.empty()) {
    return {LiteralKind::Decimal, word.front() == '+', word.front() == '-' ? -value : value};
  }
  if (whole == 0 && (equalIgnoringCase(rest, "inf") || equalIgnoringCase(rest, "nan"))) {
    return {LiteralKind::Float};
  }
  const size_t fraction = take(rest, '.', '.') ? takeDigits(rest, 10, value) : 0;
  if (whole + fraction == 0) return {};
  if (take(rest, 'e', 'E')) {
    take(rest, '+', '-');
    if (takeDigits(rest, 10, value) == 0) return {};
  }
  return rest.empty() ? Literal{LiteralKind::Float, whole == 0 && !hasSign} : Literal{};
}

// Takes the four hex digits of a \u escape.
std::optional<uint32_t> takeCodeUnit(std::string_view& text) {
  if (!text.starts_with("\\u")) return std::nullopt;
  std::string_view digits = text.substr(2, 4);
  int64_t value = 0;
  if (takeDigits(digits, 16, value) != 4) return std::nullopt;
  text.remove_prefix(6);
  return static_cast<uint32_t>(value);
}

// Half of a surrogate pair becomes a NUL, which no string may hold, so it is reported.
uint32_t completeCodePoint(uint32_t unit, std::string_view& text) {
  if (unit < 0xD800 || unit > 0xDFFF) return unit;
  const uint32_t low = takeCodeUnit(text).value_or(0);
  if (unit > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return 0;
  return 0x10000 + ((unit - 0xD800) << 10U) + (low - 0xDC00);
}

}  // namespace

Literal classify(std::string_view word) {
  if (word.size() > 2 && word[0] == '0') {
    if (word[1] == 'x' || word[1] == 'X') return classifyPrefixed(word, LiteralKind::Hex, 16);
    if (word[1] == 'b' || word[1] == 'B') return classifyPrefixed(word, LiteralKind::Binary, 2);
  }
  if (word == "false") return {LiteralKind::Bool, false, 0};
  if (word == "true") return {LiteralKind::Bool, false, 1};
  if (const Literal number = classifyDecimal(word); number.kind != LiteralKind::Word) return number;
  if (equalIgnoringCase(word, "false")) return {LiteralKind::Bool, true, 0};
  if (equalIgnoringCase(word, "true")) return {LiteralKind::Bool, true, 1};
  return {};
}

std::optional<Float> parseFloat(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  float value = 0;
  if (!fast_float::from_chars(word.data(), word.data() + word.size(), value)) return std::nullopt;
  if (std::isnan(value)) return Float{word.starts_with('-') ? 0xFFC00000 : 0x7FC00000};
  return Float::of(value);
}

std::string floatText(Float value) {
  if (std::isnan(value.value())) return (value.bits >> 31U) != 0 ? "-nan" : "nan";
  const double wide = value.value();
  return std::isfinite(wide) && wide == std::floor(wide) ? format("{:.1f}", wide)
                                                         : format("{:.9g}", wide);
}

std::string shortFloatText(Float value) {
  if (!std::isfinite(value.value())) return floatText(value);
  const std::string text = format("{}", value.value());
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string unescape(std::string_view inside) {
  std::string text;
  while (!inside.empty()) {
    const size_t letter = inside.size() > 1 && inside[0] == '\\' ? kEscapeLetters.find(inside[1])
                                                                 : std::string_view::npos;
    if (letter != std::string_view::npos) {
      text += kEscapedBytes[letter];
      inside.remove_prefix(2);
    } else if (const std::optional<uint32_t> unit = takeCodeUnit(inside)) {
      appendUtf8(text, completeCodePoint(*unit, inside));
    } else {
      text += inside.front();
      inside.remove_prefix(1);
    }
  }
  return text;
}

std::string stringText(std::string_view text) {
  std::string result;
  result.reserve(text.size() + 2);
  result += '"';
  size_t copied = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte != '"' && byte != '\\' && static_cast<uint8_t>(byte) >= 0x20) continue;
    result += text.substr(copied, at - copied);
    copied = at + 1;
    if (const size_t escape = kEscapedBytes.find(byte); escape != std::string_view::npos) {
      result += '\\';
      result += kEscapeLetters[escape];
    } else {
      result += format("\\u{:04x}", static_cast<int>(byte));
    }
  }
  result += text.substr(copied);
  result += '"';
  return result;
}

std::string nameText(std::string_view name) {
  return needsQuotes(name) ? stringText(name) : std::string(name);
}

bool needsQuotes(std::string_view name) {
  return skipWideSpaces(name).empty() || name.starts_with(kNoBreakSpace) ||
         startsWithCurlyQuote(name) ||
         std::ranges::any_of(name, [](char c) { return classOf(c) != CharClass::Word; });
}

}  // namespace lw::xlink
