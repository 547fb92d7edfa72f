#pragma once

// The control tags within a message, by name where that is known and by number otherwise.

#include "formats/msbt/words.h"

namespace lw::msbt {

struct Tag {
  uint16_t group = 0;
  uint16_t type = 0;
  Bytes parameters;
};

// Without its braces: "color 2", or "1:9 le:0A00".
std::string spellTag(const Tag& tag, Coding coding);

// `name` is the word that was just taken from `words`.
Tag readTag(std::string_view name, Words& words, Coding coding);

}  // namespace lw::msbt
