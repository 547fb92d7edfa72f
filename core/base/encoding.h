#pragma once

#include <optional>

#include "base/bytes.h"

namespace lw {

enum class Encoding : uint8_t { Utf8, ShiftJis };

constexpr std::string_view encodingName(Encoding encoding) {
  return encoding == Encoding::Utf8 ? "UTF-8" : "Shift-JIS";
}

constexpr bool isContinuationByte(char byte) {
  return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80;
}

// The start of the character that holds the byte at `offset`.
constexpr size_t characterStart(std::string_view text, size_t offset) {
  while (offset > 0 && offset < text.size() && isContinuationByte(text[offset])) --offset;
  return offset;
}

bool isAscii(ByteView bytes);

// The offset of the first byte that is not well-formed UTF-8, if there is one.
std::optional<size_t> findInvalidUtf8(ByteView bytes);

// The length of the well-formed UTF-8 character that `bytes` starts with, or 0 if there is none.
size_t utf8SequenceLength(ByteView bytes);

void appendUtf8(std::string& utf8, char32_t character);

// Shift-JIS is Windows code page 932. Both give nothing if a character has no counterpart.
std::optional<std::string> fromShiftJis(ByteView bytes);
std::optional<Bytes> toShiftJis(std::string_view utf8);

// A few short Shift-JIS strings are also valid UTF-8, and would be read back as other characters.
bool wouldBeMisreadAsUtf8(ByteView shiftJis);

// Appends Shift-JIS as UTF-8, up to the first bad byte. Gives the number of bytes that it took.
size_t appendFromShiftJis(std::string& utf8, ByteView bytes);

// Whether `byte` begins a two-byte Shift-JIS character.
constexpr bool isShiftJisLead(uint8_t byte) {
  return (byte >= 0x81 && byte <= 0x9F) || (byte >= 0xE0 && byte <= 0xFC);
}

// How many UTF-16 code units valid UTF-8 takes: the unit of positions in JavaScript.
size_t utf16Length(std::string_view utf8);

}  // namespace lw
