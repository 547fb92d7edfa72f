#include "formats/byml/yaml/quoting.h"

#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/format.h"
#include "formats/byml/yaml/scalars.h"

namespace lw::byml {
namespace {

// Characters that mean nothing to YAML anywhere in a string.
constexpr auto kHarmless = [] {
  std::array<bool, 256> harmless{};
  for (size_t c = 0; c < harmless.size(); ++c) {
    harmless[c] = (c >= '0' && c <= '9') || ((c | 0x20U) >= 'a' && (c | 0x20U) <= 'z') ||
                  c == '_' || c == '/' || c == '$';
  }
  return harmless;
}();

// Takes the first character off `text`. A byte that is not UTF-8 stands for itself.
char32_t takeCharacter(std::string_view& text) {
  const size_t length = std::max<size_t>(utf8SequenceLength(text), 1);
  char32_t character = static_cast<uint8_t>(text[0]);
  if (length > 1) character &= 0x7FU >> length;
  for (size_t i = 1; i < length; ++i) {
    character = character << 6U | (static_cast<uint8_t>(text[i]) & 0x3FU);
  }
  text.remove_prefix(length);
  return character;
}

// What YAML forbids or takes for a line end, and what cannot be seen.
bool needsEscape(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0xA0) || c == 0x200B || c == 0x2028 || c == 0x2029 ||
         c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

bool needsEscapes(std::string_view text) {
  while (!text.empty()) {
    if (needsEscape(takeCharacter(text))) return true;
  }
  return false;
}

bool hasIndicator(std::string_view text, bool inBrackets) {
  constexpr std::string_view kNotFirst = " #,[]{}&*!|>'\"%@`";
  constexpr size_t kNowhere = std::string_view::npos;
  if (kNotFirst.find(text[0]) != kNowhere || text.back() == ' ' || text.back() == ':') return true;
  if ((text[0] == '-' || text[0] == '?') && (text.size() == 1 || text[1] == ' ')) return true;
  return text.starts_with("---") || text.starts_with("...") || text.find(": ") != kNowhere ||
         text.find(" #") != kNowhere || (inBrackets && text.find_first_of(",[]{}?:") != kNowhere);
}

void appendDoubleQuoted(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    const char32_t c = takeCharacter(text);
    if (const size_t known = std::u32string_view(U"\"\\\n\r\t").find(c);
        known != std::string::npos) {
      out += '\\';
      out += "\"\\nrt"[known];
    } else if (needsEscape(c)) {
      out += c < 0x100 ? format("\\x{:02X}", uint32_t{c}) : format("\\u{:04X}", uint32_t{c});
    } else {
      appendUtf8(out, c);
    }
  }
  out += '"';
}

}  // namespace

void appendString(std::string& out, std::string_view text, bool inBrackets) {
  const bool harmless =
      std::ranges::all_of(text, [](char c) { return kHarmless[static_cast<uint8_t>(c)]; });
  if (!harmless && needsEscapes(text)) {
    appendDoubleQuoted(out, text);
  } else if (resemblesOtherType(text) || (!harmless && hasIndicator(text, inBrackets))) {
    out += '\'';
    for (const char c : text) out.append(c == '\'' ? 2 : 1, c);
    out += '\'';
  } else {
    out += text;
  }
}

}  // namespace lw::byml
