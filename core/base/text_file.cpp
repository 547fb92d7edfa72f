#include "base/text_file.h"

#include <algorithm>
#include <array>

#include "base/byte_io.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/problems.h"

namespace lw {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr char16_t kByteOrderMark = 0xFEFF;
constexpr char16_t kReplacementCharacter = 0xFFFD;

// Guesses are made from this much of the start of a file.
constexpr size_t kSampleSize = 4096;

// Only the first fault is kept.
void addFault(DecodedText& decoded, std::string_view cause) {
  if (decoded.fault) return;
  decoded.fault = {decoded.text.size(), format("{}; save the file as UTF-8", cause)};
}

bool isControl(char32_t character) {
  return character < ' ' && (character < '\t' || character > '\r');
}

bool isUtf32(ByteView file) {
  if (file.starts_with("\xFF\xFE\0\0"sv) || file.starts_with("\0\0\xFE\xFF"sv)) return true;
  const ByteView sample = file.substr(0, kSampleSize);
  const auto isMostlyAscii = [sample](ByteOrder order) {
    size_t ascii = 0;
    for (size_t offset = 0; offset < sample.size(); offset += 4) {
      const auto character = load<uint32_t>(sample.data() + offset, order);
      if (isControl(character) || character > 0x10FFFF) return false;
      if (character < 0x80) ++ascii;
    }
    return ascii * 8 > sample.size();
  };
  return file.size() % 4 == 0 &&
         (isMostlyAscii(ByteOrder::Little) || isMostlyAscii(ByteOrder::Big));
}

// Without a mark, UTF-16 shows in its ASCII characters: each has a NUL, always on the same side.
std::optional<ByteOrder> utf16Order(ByteView file) {
  if (file.starts_with("\xFF\xFE")) return ByteOrder::Little;
  if (file.starts_with("\xFE\xFF")) return ByteOrder::Big;
  const ByteView sample = file.substr(0, kSampleSize);
  std::array<size_t, 2> nuls{};
  for (size_t i = 0; i < sample.size(); ++i) nuls[i % 2] += sample[i] == '\0' ? 1 : 0;
  const auto [fewer, more] = std::ranges::minmax(nuls);
  if (more * 8 <= sample.size() || more <= fewer * 4) return std::nullopt;
  return nuls[1] == more ? ByteOrder::Little : ByteOrder::Big;
}

bool isHighSurrogate(char32_t unit) { return unit >= 0xD800 && unit <= 0xDBFF; }
bool isLowSurrogate(char32_t unit) { return unit >= 0xDC00 && unit <= 0xDFFF; }

DecodedText decodeUtf16(ByteView file, ByteOrder order) {
  const size_t count = file.size() / 2;
  const auto unitAt = [&](size_t index) -> char32_t {
    return index < count ? load<uint16_t>(file.data() + 2 * index, order) : 0;
  };
  DecodedText decoded;
  decoded.text.reserve(count);
  size_t index = 0;
  while (unitAt(index) == kByteOrderMark) ++index;
  for (; index < count; ++index) {
    char32_t character = unitAt(index);
    if (isHighSurrogate(character) && isLowSurrogate(unitAt(index + 1))) {
      character = 0x10000 + ((character - 0xD800) << 10U) + (unitAt(++index) - 0xDC00);
    } else if (isHighSurrogate(character) || isLowSurrogate(character)) {
      addFault(decoded, "this UTF-16 text has half of a surrogate pair here");
      character = kReplacementCharacter;
    }
    appendUtf8(decoded.text, character);
  }
  if (file.size() % 2 != 0) addFault(decoded, "this UTF-16 text ends in the middle of a character");
  return decoded;
}

size_t appendValidUtf8(std::string& text, ByteView bytes) {
  const size_t length = findInvalidUtf8(bytes).value_or(bytes.size());
  text += bytes.substr(0, length);
  return length;
}

// Decodes with `appendValid`, and shows each byte that stops it as a replacement character.
DecodedText decodeBytes(ByteView file, size_t (*appendValid)(std::string&, ByteView),
                        std::string_view complaint) {
  DecodedText decoded;
  decoded.text.reserve(file.size());
  while (true) {
    file.remove_prefix(appendValid(decoded.text, file));
    if (file.empty()) return decoded;
    if (!decoded.fault) {
      addFault(decoded, format("the byte 0x{:02X} {}", static_cast<uint8_t>(file[0]), complaint));
    }
    appendUtf8(decoded.text, kReplacementCharacter);
    file.remove_prefix(1);
  }
}

// Other encodings form a UTF-8 sequence now and then by chance, but not mostly, nor whole words.
bool isDamagedUtf8(ByteView file) {
  constexpr size_t kWordLength = 4;
  size_t goodBytes = 0;
  size_t badBytes = 0;
  size_t run = 0;
  while (!file.empty()) {
    const size_t length = utf8SequenceLength(file);
    if (length == 0) ++badBytes;
    if (length > 1) goodBytes += length;
    run = length > 2 ? run + 1 : 0;
    if (run == kWordLength) return true;
    file.remove_prefix(std::max<size_t>(length, 1));
  }
  return goodBytes > badBytes;
}

// Japanese can hardly be written without a lead byte from 0x81 to 0x9F: they cover kana and the
// common kanji. Windows-1252 has its accented letters elsewhere, but its quotes and dashes there,
// so one of those before an ASCII letter proves nothing unless it touches another character.
bool hasJapanese(ByteView file) {
  size_t endOfLastPair = ByteView::npos;
  for (size_t offset = 0; offset + 1 < file.size(); ++offset) {
    const auto lead = static_cast<uint8_t>(file[offset]);
    if (!isShiftJisLead(lead)) continue;
    const ByteView pair = file.substr(offset, 2);
    if (lead <= 0x9F && fromShiftJis(pair)) {
      const bool isWestern =
          "\x85\x91\x92\x93\x94\x95\x96\x97\x99"sv.find(pair[0]) != ByteView::npos &&
          isAscii(pair.substr(1));
      if (!isWestern || offset == endOfLastPair) return true;
    }
    endOfLastPair = ++offset + 1;
  }
  return false;
}

}  // namespace

DecodedText decodeText(Bytes file) {
  if (isUtf32(file)) {
    DecodedText decoded;
    addFault(decoded, "this text is UTF-32, which is not supported");
    return decoded;
  }
  if (const auto order = utf16Order(file)) return decodeUtf16(file, *order);

  size_t markBytes = 0;
  while (ByteView(file).substr(markBytes).starts_with(kUtf8Mark)) markBytes += kUtf8Mark.size();
  file.erase(0, markBytes);
  if (!findInvalidUtf8(file)) return {std::move(file), std::nullopt};

  if (markBytes > 0 || isDamagedUtf8(file)) {
    return decodeBytes(file, appendValidUtf8, "does not belong in this UTF-8 text");
  }
  if (!hasJapanese(file)) {
    return decodeBytes(file, appendValidUtf8, "is not UTF-8, and the text may be Windows-1252");
  }
  return decodeBytes(file, appendFromShiftJis, "does not belong in this Shift-JIS text");
}

bool looksLikeText(ByteView file) {
  // Let through, so that decodeText can say what is wrong with it.
  if (isUtf32(file)) return true;

  const ByteView sample = file.substr(0, kSampleSize);
  const std::optional<ByteOrder> order = utf16Order(file);
  const size_t unitSize = order ? 2 : 1;
  size_t controls = 0;
  for (size_t offset = 0; offset + unitSize <= sample.size(); offset += unitSize) {
    const char32_t unit = order ? load<uint16_t>(sample.data() + offset, *order)
                                : static_cast<uint8_t>(sample[offset]);
    controls += isControl(unit) ? 1 : 0;
  }
  // A stray control character is for the parser to point at. Random bytes have one in ten.
  return controls * 32 <= sample.size() / unitSize;
}

TextFile decodeFile(std::string name, Bytes bytes) {
  DecodedText decoded = decodeText(std::move(bytes));
  if (const auto& fault = decoded.fault) {
    throw InvalidFile(problemsInText(
        name, decoded.text,
        {{Severity::Error, {static_cast<uint32_t>(fault->offset), 1}, fault->message}}));
  }
  return {std::move(name), std::move(decoded.text)};
}

}  // namespace lw
