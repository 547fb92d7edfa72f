#pragma once

#include "formats/xlink/words.h"
#include "support/random_bytes.h"

namespace lw::test {

// Deletes, repeats or overwrites a few pieces, as a slip of the hand might.
inline std::string damagedText(std::string text, RandomBytes& random) {
  static constexpr auto kScraps =
      xlink::words::list("", "{", "}", "\"", "\n", " ", "=", "@", "#", "-", "9", "[", "::", "\\",
                         "!", "(", ",", "<null>", "\xE3", "\xE3\x80\x80", "\t", "\r");
  for (size_t count = 1 + random.below(2); count > 0; --count) {
    const size_t at = random.below(text.size());
    const size_t lineStart = text.rfind('\n', at) + 1;
    const size_t lineLength = text.find('\n', lineStart) + 1 - lineStart;
    switch (random.below(4)) {
      case 0: text.erase(lineStart, std::min<size_t>(lineLength, 200)); break;
      case 1: text.insert(random.below(text.size()), text.substr(lineStart, lineLength)); break;
      default: {
        const size_t length = random.below(3);
        text.replace(at, length, kScraps[random.below(kScraps.size())]);
      }
    }
  }
  if (random.below(10) == 0) text.resize(random.below(text.size()));
  return text;
}

}  // namespace lw::test
