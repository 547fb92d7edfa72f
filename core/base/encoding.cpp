#include "base/encoding.h"

#include <array>
#include <bit>
#include <vector>

#include "base/byte_io.h"

namespace lw {
namespace {

uint8_t byteAt(ByteView bytes, size_t offset) { return static_cast<uint8_t>(bytes[offset]); }

// The offset of the first byte from `offset` on that is not ASCII, or the size.
size_t skipAscii(ByteView bytes, size_t offset) {
  const auto highBitsAt = [bytes](size_t at) {
    return load<uint64_t>(bytes.data() + at, ByteOrder::Little) & 0x8080808080808080U;
  };
  for (; offset + 32 <= bytes.size(); offset += 32) {
    const uint64_t highBits = highBitsAt(offset) | highBitsAt(offset + 8) |
                              highBitsAt(offset + 16) | highBitsAt(offset + 24);
    if (highBits != 0) break;
  }
  for (; offset + 8 <= bytes.size(); offset += 8) {
    const uint64_t highBits = highBitsAt(offset);
    if (highBits != 0) return offset + std::countr_zero(highBits) / 8;
  }
  while (offset < bytes.size() && byteAt(bytes, offset) < 0x80) ++offset;
  return offset;
}

// `sequence` is one well-formed character of two bytes or more.
char32_t decodeUtf8(ByteView sequence) {
  char32_t character = byteAt(sequence, 0) & (0x7FU >> sequence.size());
  for (const char byte : sequence.substr(1)) {
    character = (character << 6U) | (static_cast<uint8_t>(byte) & 0x3FU);
  }
  return character;
}

// Two-byte Shift-JIS codes, in order, fill a grid. Each lead byte covers two of its rows.
constexpr size_t kCellsPerRow = 94;
constexpr std::array<std::u16string_view, 120> kRows = {
#include "base/shift_jis_table.inc"
};
constexpr char16_t kUnassigned = 0xFFFD;

constexpr size_t kFirstPrivateRow = 94;
constexpr size_t kPrivateRowCount = 20;
constexpr char16_t kFirstPrivateCharacter = 0xE000;

// Half-width katakana take one byte each.
constexpr uint8_t kFirstKatakanaByte = 0xA1;
constexpr uint8_t kLastKatakanaByte = 0xDF;
constexpr char16_t kFirstKatakana = 0xFF61;

// `code` is one byte from 0x80 up, or a lead byte times 256 plus the byte after it.
char16_t shiftJisCharacter(uint16_t code) {
  if (code >= kFirstKatakanaByte && code <= kLastKatakanaByte) {
    return static_cast<char16_t>(kFirstKatakana + (code - kFirstKatakanaByte));
  }
  const auto lead = static_cast<uint8_t>(code >> 8U);
  const auto trail = static_cast<uint8_t>(code);
  if (!isShiftJisLead(lead) || trail < 0x40 || trail == 0x7F || trail > 0xFC) return kUnassigned;

  const size_t index = (lead - (lead < 0xE0 ? 0x81 : 0xC1)) * 2 * kCellsPerRow + trail -
                       (trail < 0x7F ? 0x40 : 0x41);
  const size_t row = index / kCellsPerRow;
  const size_t cell = index % kCellsPerRow;
  if (row >= kFirstPrivateRow && row < kFirstPrivateRow + kPrivateRowCount) {
    return static_cast<char16_t>(kFirstPrivateCharacter + index - kFirstPrivateRow * kCellsPerRow);
  }
  return cell < kRows[row].size() ? kRows[row][cell] : kUnassigned;
}

// The Shift-JIS code of each 16-bit character, or 0. Of two codes Windows picks the lower, except
// that it never picks NEC's copy of IBM's extensions.
std::vector<uint16_t> invertShiftJis() {
  std::vector<uint16_t> codes(0x10000);
  for (uint16_t code = 0xFFFF; code >= 0x80; --code) {
    const bool isNecCopy = code >= 0xED00 && code <= 0xEEFF;
    if (!isNecCopy) codes[shiftJisCharacter(code)] = code;
  }
  codes[kUnassigned] = 0;
  return codes;
}

uint16_t shiftJisCode(char32_t character) {
  static const std::vector<uint16_t> kCodes = invertShiftJis();
  return character < kCodes.size() ? kCodes[character] : 0;
}

}  // namespace

bool isAscii(ByteView bytes) { return skipAscii(bytes, 0) == bytes.size(); }

bool wouldBeMisreadAsUtf8(ByteView shiftJis) {
  return !isAscii(shiftJis) && !findInvalidUtf8(shiftJis);
}

size_t utf8SequenceLength(ByteView bytes) {
  if (bytes.empty()) return 0;
  const uint8_t lead = byteAt(bytes, 0);
  if (lead < 0x80) return 1;
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (lead < 0xC2 || lead > 0xF4 || length > bytes.size()) return 0;
  for (size_t i = 1; i < length; ++i) {
    if (!isContinuationByte(bytes[i])) return 0;
  }
  const uint8_t second = byteAt(bytes, 1);
  const bool isOverlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool isSurrogate = lead == 0xED && second >= 0xA0;
  const bool isPastUnicode = lead == 0xF4 && second >= 0x90;
  return isOverlong || isSurrogate || isPastUnicode ? 0 : length;
}

std::optional<size_t> findInvalidUtf8(ByteView bytes) {
  size_t offset = 0;
  while (offset < bytes.size()) {
    if (byteAt(bytes, offset) < 0x80) {
      offset = skipAscii(bytes, offset);
      continue;
    }
    const size_t length = utf8SequenceLength(bytes.substr(offset));
    if (length == 0) return offset;
    offset += length;
  }
  return std::nullopt;
}

void appendUtf8(std::string& utf8, char32_t character) {
  if (character < 0x80) {
    utf8 += static_cast<char>(character);
    return;
  }
  unsigned continuations = 1;
  if (character >= 0x800) ++continuations;
  if (character >= 0x10000) ++continuations;
  utf8 += static_cast<char>((0xFF80U >> continuations) | (character >> (6 * continuations)));
  while (continuations-- > 0) {
    utf8 += static_cast<char>(0x80U | ((character >> (6 * continuations)) & 0x3FU));
  }
}

size_t appendFromShiftJis(std::string& utf8, ByteView bytes) {
  size_t offset = 0;
  while (true) {
    const size_t next = skipAscii(bytes, offset);
    utf8 += bytes.substr(offset, next - offset);
    if (next == bytes.size()) return next;

    const bool isPair = isShiftJisLead(byteAt(bytes, next)) && next + 1 < bytes.size();
    const char16_t character = shiftJisCharacter(
        isPair ? load<uint16_t>(bytes.data() + next, ByteOrder::Big) : byteAt(bytes, next));
    if (character == kUnassigned) return next;
    appendUtf8(utf8, character);
    offset = next + (isPair ? 2 : 1);
  }
}

std::optional<std::string> fromShiftJis(ByteView bytes) {
  std::string utf8;
  if (appendFromShiftJis(utf8, bytes) != bytes.size()) return std::nullopt;
  return utf8;
}

std::optional<Bytes> toShiftJis(std::string_view utf8) {
  Bytes bytes;
  size_t offset = 0;
  while (true) {
    const size_t next = skipAscii(utf8, offset);
    bytes += utf8.substr(offset, next - offset);
    if (next == utf8.size()) return bytes;

    const size_t length = utf8SequenceLength(utf8.substr(next));
    const uint16_t code = length == 0 ? 0 : shiftJisCode(decodeUtf8(utf8.substr(next, length)));
    if (code == 0) return std::nullopt;
    if (code > 0xFF) bytes += static_cast<char>(code >> 8U);
    bytes += static_cast<char>(code);
    offset = next + length;
  }
}

size_t utf16Length(std::string_view utf8) {
  size_t length = 0;
  for (const char character : utf8) {
    const auto byte = static_cast<uint8_t>(character);
    length += (isContinuationByte(static_cast<char>(byte)) ? 0 : 1) + (byte >= 0xF0 ? 1 : 0);
  }
  return length;
}

}  // namespace lw
