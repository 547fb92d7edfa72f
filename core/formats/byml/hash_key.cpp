#include "formats/byml/hash_key.h"

#include <algorithm>

namespace lw::byml {

std::string hashKeyOf(ByteView stored, ByteOrder order) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string key = "0x";
  for (size_t i = 0; i < stored.size(); ++i) {
    const auto byte =
        static_cast<uint8_t>(stored[order == ByteOrder::Big ? i : stored.size() - 1 - i]);
    key += kDigits[byte >> 4U];
    key += kDigits[byte & 0x0FU];
  }
  return key;
}

std::optional<Bytes> parseHashKey(std::string_view text, size_t size, ByteOrder order) {
  const bool isHex = text.starts_with("0x") || text.starts_with("0X");
  const unsigned radix = isHex ? 16 : 10;
  if (isHex) text.remove_prefix(2);
  // Other tools take a leading zero to mean octal, or hexadecimal.
  if (text.empty() || (!isHex && text.size() > 1 && text[0] == '0')) return std::nullopt;
  Bytes bytes(size, '\0');
  for (const char c : text) {
    unsigned carry = hexDigitValue(c);
    if (carry >= radix) return std::nullopt;
    for (char& byte : bytes) {
      carry += static_cast<uint8_t>(byte) * radix;
      byte = static_cast<char>(carry);
      carry >>= 8U;
    }
    if (carry != 0) return std::nullopt;
  }
  if (order == ByteOrder::Big) std::ranges::reverse(bytes);
  return bytes;
}

}  // namespace lw::byml
