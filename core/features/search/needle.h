#pragma once

// Tells quickly whether bytes hold a text, so that most files need not be parsed.

#include <vector>

#include "base/bytes.h"

namespace lw::search {

// The first place from `from` on, with ASCII letters in any case, or npos.
size_t findIgnoringCase(ByteView bytes, ByteView part, size_t from = 0);

class Needle {
 public:
  explicit Needle(const std::string& text);

  // False only if no string in them, in UTF-8 or in Shift-JIS, holds the text.
  bool mayBeIn(ByteView bytes) const;

 private:
  std::vector<Bytes> spellings_;
};

}  // namespace lw::search
