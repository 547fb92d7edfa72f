#pragma once

// The keys of hash maps, which the model holds as text: "0x" and two digits for each byte.

#include <optional>

#include "base/bytes.h"

namespace lw::byml {

std::string hashKeyOf(ByteView stored, ByteOrder order);

// The `size` bytes of a key that is decimal, or hexadecimal after "0x". Nothing if it is no such
// number, or does not fit.
std::optional<Bytes> parseHashKey(std::string_view text, size_t size, ByteOrder order);

// 16 or more for anything else.
constexpr unsigned hexDigitValue(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  const unsigned lower = static_cast<uint8_t>(c) | 0x20U;
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

}  // namespace lw::byml
