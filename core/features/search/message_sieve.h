#pragma once

// A game has hundreds of megabytes of messages. They are in UTF-16, and tags part their words, so a
// Needle cannot rule them out.

#include <optional>

#include "base/byte_io.h"
#include "base/hash_map.h"

namespace lw::search {

// For one thread.
class MessageSieve {
 public:
  explicit MessageSieve(std::string text);

  // False only if searching this message file would find nothing.
  bool mayBeIn(ByteView file);

 private:
  bool mayBeInSections(const ByteReader& reader, size_t size, ByteOrder order);
  bool mayBeInMessage(ByteView units, ByteOrder order);
  bool isInSpelling(ByteView piece, ByteOrder order);

  std::string text_;
  std::optional<Bytes> letters_;  // nothing if the text could match what only printing adds
  Bytes seen_;                    // the letters of the messages so far
  std::array<HashSet<Bytes>, 2> barrenPieces_;  // for each byte order
};

}  // namespace lw::search
