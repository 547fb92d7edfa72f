#include "features/search/needle.h"

#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/spelling.h"

namespace lw::search {
namespace {

// Makes a capital a small letter. It joins other bytes too, which the full comparison tells apart.
uint8_t folded(char byte) { return static_cast<uint8_t>(static_cast<uint8_t>(byte) | 0x20U); }

// The rows of Shift-JIS that makers added repeat characters.
bool hasSeveralSpellings(std::string_view text) {
  for (const char lead : {'\x87', '\xED', '\xEE', '\xFA', '\xFB', '\xFC'}) {
    for (int trail = 0x40; trail <= 0xFC; ++trail) {
      const auto character = fromShiftJis(Bytes{lead, static_cast<char>(trail)});
      if (character && text.find(*character) != std::string_view::npos) return true;
    }
  }
  return false;
}

}  // namespace

size_t findIgnoringCase(ByteView bytes, ByteView part, size_t from) {
  if (from > bytes.size() || part.size() > bytes.size() - from) return ByteView::npos;
  if (part.empty()) return from;
  const size_t end = bytes.size() - part.size() + 1;
  const char* first = bytes.data();
  const char* middle = first + part.size() / 2;
  const char* last = first + part.size() - 1;
  const std::array wanted = {folded(part.front()), folded(part[part.size() / 2]),
                             folded(part.back())};
  const auto misfit = [&](size_t at) {
    return static_cast<uint8_t>((folded(first[at]) ^ wanted[0]) | (folded(middle[at]) ^ wanted[1]) |
                                (folded(last[at]) ^ wanted[2]));
  };

  constexpr size_t kBlock = 64;
  for (size_t start = from; start < end; start += kBlock) {
    if (end - start >= kBlock) {
      // Of a fixed length and without a branch, so that compilers make vector code of it.
      uint8_t least = 0xFF;
      for (size_t i = 0; i < kBlock; ++i) least = std::min(least, misfit(start + i));
      if (least != 0) continue;
    }
    for (size_t at = start; at < std::min(start + kBlock, end); ++at) {
      if (misfit(at) == 0 && equalIgnoringCase(bytes.substr(at, part.size()), part)) return at;
    }
  }
  return ByteView::npos;
}

Needle::Needle(const std::string& text) : spellings_{text} {
  if (isAscii(text)) return;
  if (std::optional<Bytes> other = toShiftJis(text))
    spellings_.push_back(hasSeveralSpellings(text) ? "" : std::move(*other));
}

bool Needle::mayBeIn(ByteView bytes) const {
  return std::ranges::any_of(spellings_, [&](const Bytes& spelling) {
    return findIgnoringCase(bytes, spelling) != ByteView::npos;
  });
}

}  // namespace lw::search
