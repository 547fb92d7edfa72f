#include "features/search/message_sieve.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/spelling.h"
#include "features/search/needle.h"
#include "formats/msbt/values.h"

namespace lw::search {
namespace {

constexpr std::string_view kMessages = "a message file";

// All else is left out of both the text and the messages, which can only let more through.
bool isLetter(char32_t code) {
  return code > ' ' && (code < 0x7F || (code >= 0xA0 && code < 0xD800 && (code | 1U) != 0x2029));
}

char narrowed(char32_t code) { return static_cast<char>(code < 0x80 ? code : code | 0x80U); }

size_t sizeOfPiece(ByteView units, uint16_t code, ByteOrder order) {
  if (code == 0x0F) return 6;
  if (code != 0x0E) return 2;
  return size_t{8} + ByteReader(units, order).read<uint16_t>(6, kMessages);
}

}  // namespace

MessageSieve::MessageSieve(std::string text) : text_(std::move(text)) {
  if (text_.find_first_of("{}%@") != std::string::npos || containsIgnoringCase("space", text_) ||
      text_.find_first_not_of("0123456789") == std::string::npos || findInvalidUtf8(text_)) {
    return;
  }
  letters_.emplace();
  for (std::string_view rest = text_; !rest.empty();) {
    const msbt::Character character = msbt::firstCharacter(rest, {.unit = 1});
    if (isLetter(character.code)) *letters_ += narrowed(character.code);
    rest.remove_prefix(character.size);
  }
}

bool MessageSieve::mayBeIn(ByteView file) {
  constexpr size_t kEncodingOffset = 0x0C;
  if (!letters_ || file.size() <= kEncodingOffset || file[kEncodingOffset] != 1) return true;
  const ByteOrder order = file.substr(8, 2) == "\xFE\xFF" ? ByteOrder::Big : ByteOrder::Little;
  seen_.clear();
  try {
    return mayBeInSections(ByteReader(file, order), file.size(), order) ||
           findIgnoringCase(seen_, *letters_) != Bytes::npos;
  } catch (const Error&) {
    return true;
  }
}

bool MessageSieve::mayBeInSections(const ByteReader& reader, size_t size, ByteOrder order) {
  constexpr size_t kHeading = 16;
  for (size_t at = 2 * kHeading; at + kHeading <= size;) {
    const ByteView name = reader.slice(at, 4, kMessages);
    const ByteView data =
        reader.slice(at + kHeading, reader.read<uint32_t>(at + 4, kMessages), kMessages);
    at += kHeading + roundUp(data.size(), kHeading);
    const auto word = [&](size_t index) -> uint64_t {
      return ByteReader(data, order).read<uint32_t>(4 * index, kMessages);
    };
    if (name == msbt::kLabels && findIgnoringCase(data, text_) != ByteView::npos) return true;
    // What follows the rows of attributes is their strings.
    if (name == msbt::kAttributes && data.size() > 8 + word(0) * word(1)) return true;
    const uint64_t count = name == msbt::kTexts ? word(0) : 0;
    for (size_t i = 1; i <= count; ++i) {
      const uint64_t end = i == count ? data.size() : word(i + 1);
      if (word(i) >= end || end > data.size()) return true;
      const ByteView message =
          data.substr(0, static_cast<size_t>(end)).substr(static_cast<size_t>(word(i)));
      if (mayBeInMessage(message, order)) return true;
    }
  }
  return false;
}

bool MessageSieve::mayBeInMessage(ByteView units, ByteOrder order) {
  while (units.size() >= 2) {
    const auto code = load<uint16_t>(units.data(), order);
    if (isLetter(code)) seen_ += narrowed(code);
    if (isLetter(code) || code == ' ' || code == '\n' || (code == 0 && units.size() == 2)) {
      units.remove_prefix(2);
      continue;
    }
    const size_t size = sizeOfPiece(units, code, order);
    if (size > units.size() || isInSpelling(units.substr(0, size), order)) return true;
    units.remove_prefix(size);
  }
  return false;
}

bool MessageSieve::isInSpelling(ByteView piece, ByteOrder order) {
  constexpr size_t kMostKept = 4096;
  HashSet<Bytes>& barren = barrenPieces_[order == ByteOrder::Big ? 1 : 0];
  if (barren.contains(Bytes(piece))) return false;
  if (containsIgnoringCase(msbt::spellText(piece, {order, 2}), text_)) return true;
  if (barren.size() < kMostKept) barren.emplace(piece);
  return false;
}

}  // namespace lw::search
