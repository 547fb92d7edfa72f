#pragma once

// How labels, numbers, strings and bytes are spelt. Whatever reads a spelling throws an Error whose
// offset is within the text that it was given.

#include <limits>

#include "formats/msbt/messages.h"

namespace lw::msbt {

std::string_view skipBlanks(std::string_view text);
std::string_view trimBlanks(std::string_view text);

// Bytes that would be in the way are written %XX.
std::string spellLabel(ByteView label);
std::string spellSectionName(ByteView name);
Bytes unescapeName(std::string_view spelt);

// A label that someone typed, as the printer spells it.
std::string tidyLabel(std::string_view typed);

// Hexadecimal. Nobody knows how to swap bytes that are not understood, so where the order could
// matter it is a part of the spelling: "le:0100".
std::string spellBytes(ByteView bytes, ByteOrder order);

// In quotes. Nothing if it holds what cannot be typed there.
std::optional<std::string> spellString(ByteView bytes, Coding coding);

constexpr bool isCharacter(char32_t code) {
  return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

struct Character {
  char32_t code = 0;  // a lone unit, if it is not valid
  size_t size = 0;
  bool isValid = false;
};

// `bytes` holds at least one unit.
Character firstCharacter(ByteView bytes, Coding coding);
void appendCharacter(Bytes& bytes, char32_t code, Coding coding);

// Reads words from a place in a text, up to its end, the end of a line or a closing brace.
class Words {
 public:
  explicit Words(std::string_view text, size_t at = 0) : text_(text), at_(at), start_(at) {}

  size_t position() const { return at_; }
  bool atEnd() const;
  size_t countRest() const;
  void expectEnd();

  std::string_view word(std::string_view expected);
  // Takes the next word if it is this one, in any letter case.
  bool accept(std::string_view wanted);

  int64_t number(int64_t least, int64_t most);
  Bytes string(Coding coding);
  Bytes bytes(ByteOrder order);

  // At the word that was taken last.
  [[noreturn]] void fail(const std::string& message) const;

 private:
  std::string_view text_;
  size_t at_;
  size_t start_;
};

std::optional<uint32_t> hexNumber(std::string_view digits);

constexpr int64_t kMostU16 = std::numeric_limits<uint16_t>::max();
constexpr int64_t kMostU32 = std::numeric_limits<uint32_t>::max();

}  // namespace lw::msbt
