#pragma once

// What the text of a scalar means.

#include "formats/byml/yaml/tags.h"

namespace lw::byml {

// The bits of ".nan".
inline constexpr uint64_t kFloatNan = 0x7FC00000;
inline constexpr uint64_t kDoubleNan = 0x7FF8000000000000;

struct Resolved {
  Node node;
  std::string problem;
  bool failed = false;      // otherwise the problem, if any, is a warning
  bool isTooLarge = false;  // it failed only for that
};

// A scalar without quotes or a tag, as YAML 1.2 reads it.
Resolved resolvePlain(std::string_view text, Document& document);
Resolved resolveTagged(std::string_view text, const Tag& tag, Document& document);
std::optional<Node> readNumberAs(std::string_view text, Type type);

// Whether we, or a reader of YAML 1.1, might take this for anything but a string without quotes.
bool resemblesOtherType(std::string_view text);

// Whether a string may have been meant as "Key: value" or "- item".
bool resemblesEntry(std::string_view text);

// The length of the no-break, zero-width or ideographic space that `text` starts with, or 0.
size_t oddSpaceLength(std::string_view text);
inline constexpr std::string_view kOddSpaceError =
    "this is a no-break or other unusual space; indent with ordinary spaces, or put the key in "
    "quotes";

}  // namespace lw::byml
