#include "formats/msbt/words.h"

#include <algorithm>
#include <charconv>

#include "base/byte_io.h"
#include "base/diagnostic.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/format.h"
#include "base/spelling.h"

namespace lw::msbt {
namespace {

// Web pages and Japanese keyboards give the last two.
constexpr std::array<std::string_view, 4> kBlanks = {" ", "\t", "\u00A0", "\u3000"};

constexpr size_t kLongestLabel = 255;

void appendHex(std::string& text, char byte) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  text += kDigits[static_cast<uint8_t>(byte) >> 4U];
  text += kDigits[static_cast<uint8_t>(byte) & 0xFU];
}

bool isControl(char32_t code) { return code < 0x20 || code == 0x7F; }

Character firstUtf8Character(ByteView bytes) {
  const auto lead = static_cast<uint8_t>(bytes[0]);
  const size_t size = lead < 0x80 ? 1 : utf8SequenceLength(bytes);
  if (size <= 1) return {lead, 1, size == 1};
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : bytes.substr(1, size - 1)) {
    code = code << 6U | (static_cast<uint8_t>(byte) & 0x3FU);
  }
  return {code, size, true};
}

template <typename Unit>
void appendUnit(Bytes& bytes, char32_t code, ByteOrder order) {
  std::array<char, sizeof(Unit)> unit{};
  store(unit.data(), static_cast<Unit>(code), order);
  bytes.append(unit.data(), unit.size());
}

}  // namespace

std::string_view skipBlanks(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
    }
  }
  return text;
}

std::string_view trimBlanks(std::string_view text) {
  text = skipBlanks(text);
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string spellLabel(ByteView label) {
  std::string spelt;
  for (size_t at = 0; at < label.size();) {
    const Character next = firstUtf8Character(label.substr(at));
    const ByteView bytes = label.substr(at, next.size);
    const bool isAtAnEnd = at == 0 || at + next.size == label.size();
    const bool isInTheWay = isControl(next.code) || (at == 0 && next.code == '@') ||
                            bytes.find_first_of("%[]*:") != ByteView::npos ||
                            (isAtAnEnd && skipBlanks(bytes).empty());
    if (next.isValid && !isInTheWay) {
      spelt += bytes;
    } else {
      for (const char byte : bytes) appendHex(spelt += '%', byte);
    }
    at += next.size;
  }
  return spelt;
}

std::string spellSectionName(ByteView name) {
  std::string spelt;
  for (const char c : name) {
    if ((c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      spelt += c;
    } else {
      appendHex(spelt += '%', c);
    }
  }
  return spelt;
}

Bytes unescapeName(std::string_view spelt) {
  Bytes name;
  while (!spelt.empty()) {
    const std::optional<uint32_t> byte =
        spelt[0] == '%' && spelt.size() >= 3 ? hexNumber(spelt.substr(1, 2)) : std::nullopt;
    name += byte ? static_cast<char>(*byte) : spelt[0];
    spelt.remove_prefix(byte ? 3 : 1);
  }
  return name;
}

std::string tidyLabel(std::string_view typed) {
  if (typed.starts_with('@')) {
    if (typed.size() == 1 || typed.find_first_not_of("0123456789", 1) != std::string_view::npos) {
      throw Error(0, "@ and a number stand for a message without a label; in a label, write %40");
    }
    return std::string(typed);
  }
  if (typed.find('*') != std::string_view::npos) {
    throw Error(typed.find('*'), "a wildcard cannot stand here; in a label, write * as %2A");
  }
  const Bytes label = unescapeName(typed);
  if (label.empty() || label.size() > kLongestLabel) {
    throw Error(0, format("a label has from 1 to {} bytes", kLongestLabel));
  }
  return spellLabel(label);
}

std::string spellBytes(ByteView bytes, ByteOrder order) {
  std::string spelt;
  if (!bytes.empty() && bytes.find_first_not_of(bytes[0]) != ByteView::npos) {
    spelt = order == ByteOrder::Little ? "le:" : "be:";
  }
  for (const char byte : bytes) appendHex(spelt, byte);
  return spelt;
}

std::optional<std::string> spellString(ByteView bytes, Coding coding) {
  std::string spelt = "\"";
  while (bytes.size() >= coding.unit) {
    const Character next = firstCharacter(bytes, coding);
    if (!next.isValid || (isControl(next.code) && next.code != '\n')) return std::nullopt;
    if (next.code == '"' || next.code == '\\' || next.code == '\n') spelt += '\\';
    appendUtf8(spelt, next.code == '\n' ? U'n' : next.code);
    bytes.remove_prefix(next.size);
  }
  return bytes.empty() ? std::optional(spelt + '"') : std::nullopt;
}

Character firstCharacter(ByteView bytes, Coding coding) {
  if (coding.unit == 1) return firstUtf8Character(bytes);
  if (coding.unit == 4) {
    const char32_t code = load<uint32_t>(bytes.data(), coding.order);
    return {code, 4, isCharacter(code)};
  }
  const char32_t first = load<uint16_t>(bytes.data(), coding.order);
  if ((first & 0xFC00U) == 0xD800 && bytes.size() >= 4) {
    const char32_t second = load<uint16_t>(bytes.data() + 2, coding.order);
    if ((second & 0xFC00U) == 0xDC00) {
      return {0x10000 + ((first & 0x3FFU) << 10U | (second & 0x3FFU)), 4, true};
    }
  }
  return {first, 2, isCharacter(first)};
}

void appendCharacter(Bytes& bytes, char32_t code, Coding coding) {
  if (coding.unit == 1) {
    appendUtf8(bytes, code);
  } else if (coding.unit == 4) {
    appendUnit<uint32_t>(bytes, code, coding.order);
  } else if (code < 0x10000) {
    appendUnit<uint16_t>(bytes, code, coding.order);
  } else {
    appendUnit<uint16_t>(bytes, 0xD800 + ((code - 0x10000) >> 10U), coding.order);
    appendUnit<uint16_t>(bytes, 0xDC00 + (code & 0x3FFU), coding.order);
  }
}

std::optional<uint32_t> hexNumber(std::string_view digits) {
  uint32_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value, 16);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

bool Words::atEnd() const {
  const std::string_view rest = skipBlanks(text_.substr(at_));
  return rest.empty() || rest[0] == '}' || rest[0] == '\n';
}

size_t Words::countRest() const {
  size_t count = 0;
  for (Words rest = *this; !rest.atEnd(); ++count) rest.word("");
  return count;
}

void Words::expectEnd() {
  const std::string_view rest = skipBlanks(text_.substr(at_));
  if (!rest.empty())
    throw Error(text_.size() - rest.size(), format("{} is too much", quoted(rest)));
}

std::string_view Words::word(std::string_view expected) {
  start_ = text_.size() - skipBlanks(text_.substr(at_)).size();
  if (atEnd()) fail(format("expected {} here", expected));
  at_ = start_;
  if (text_[at_] == '"') {
    for (++at_; at_ < text_.size() && text_[at_] != '"' && text_[at_] != '\n';) {
      at_ += text_[at_] == '\\' ? 2 : 1;
    }
    if (at_ >= text_.size() || text_[at_] != '"') fail("this string has no closing quote");
    ++at_;
  } else {
    const auto isBlankAt = [&](std::string_view blank) {
      return text_.substr(at_).starts_with(blank);
    };
    while (!atEnd() && std::ranges::none_of(kBlanks, isBlankAt)) ++at_;
  }
  return text_.substr(start_, at_ - start_);
}

bool Words::accept(std::string_view wanted) {
  Words rest = *this;
  if (atEnd() || !equalIgnoringCase(rest.word(""), wanted)) return false;
  *this = rest;
  return true;
}

int64_t Words::number(int64_t least, int64_t most) {
  const std::string_view typed = word("a number");
  const bool isHex = typed.starts_with("0x") || typed.starts_with("0X");
  const char* end = typed.data() + typed.size();
  int64_t value = 0;
  const auto [stop, error] =
      std::from_chars(typed.data() + (isHex ? 2 : 0), end, value, isHex ? 16 : 10);
  if (error != std::errc() || stop != end || value < least || value > most) {
    fail(format("expected a whole number from {} to {}, not {}", least, most, quoted(typed)));
  }
  return value;
}

Bytes Words::string(Coding coding) {
  std::string_view rest = word("a string");
  if (rest[0] != '"') fail(format("expected a string in straight quotes, not {}", quoted(rest)));
  Bytes bytes;
  for (rest = rest.substr(1, rest.size() - 2); !rest.empty();) {
    Character next = firstUtf8Character(rest);
    if (!next.isValid || isControl(next.code)) fail("this string holds a control character");
    if (next.code == '\\') {
      if (rest[1] != 'n' && rest[1] != '"' && rest[1] != '\\') {
        fail(R"(a backslash in a string goes before n, " or another backslash)");
      }
      next = {rest[1] == 'n' ? U'\n' : static_cast<char32_t>(rest[1]), 2};
    }
    appendCharacter(bytes, next.code, coding);
    rest.remove_prefix(next.size);
  }
  return bytes;
}

Bytes Words::bytes(ByteOrder order) {
  std::string_view digits = word("bytes in hexadecimal");
  if (digits.starts_with("le:") || digits.starts_with("be:")) {
    if (digits.starts_with("le:") != (order == ByteOrder::Little)) {
      fail(
          format("the bytes {} are for the other byte order, and are not understood well enough "
                 "to be swapped; write them as the other console has them",
                 quoted(digits)));
    }
    digits.remove_prefix(3);
  }
  Bytes bytes;
  for (; !digits.empty(); digits.remove_prefix(2)) {
    const auto byte = digits.size() >= 2 ? hexNumber(digits.substr(0, 2)) : std::nullopt;
    if (!byte) fail("expected bytes in hexadecimal, with two digits for each and no spaces");
    bytes += static_cast<char>(*byte);
  }
  return bytes;
}

void Words::fail(const std::string& message) const { throw Error(start_, message); }

}  // namespace lw::msbt
