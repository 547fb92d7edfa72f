#pragma once

#include <optional>

#include "base/bytes.h"

namespace lw {

struct TextFile {
  std::string name;
  std::string text;  // UTF-8
};

struct DecodedText {
  struct Fault {
    size_t offset;  // within `text`
    std::string message;
  };

  std::string text;  // always valid UTF-8, without a byte order mark; line ends are untouched
  std::optional<Fault> fault;  // if set, `text` is only good for showing where the fault is
};

// Reads a file that a person saved: UTF-8, UTF-16 or Shift-JIS. UTF-8 is moved, not copied.
DecodedText decodeText(Bytes file);

// Whether the start of a file could be text in one of those encodings. An empty file could.
bool looksLikeText(ByteView file);

// decodeText, for a file that must be read whole. Throws InvalidFile, with the place of a fault.
TextFile decodeFile(std::string name, Bytes bytes);

}  // namespace lw
