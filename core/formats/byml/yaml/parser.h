#pragma once

#include "base/diagnostic.h"
#include "formats/byml/model.h"
#include "formats/byml/yaml/digits.h"

namespace lw::byml {

enum class Style : uint8_t {
  Scalar,
  Block,    // a container that indentation holds together
  Flow,     // a container in brackets
  Alias,    // *name; the children of a container have the places of the anchored ones
  Missing,  // nothing was typed: a null, whose span is empty and just after the ':' or '-'
  Invalid   // a null that stands for something that has an error
};

// Where a node is in the text, in bytes.
struct Place {
  Span key;    // with its quotes; for an item of a block array its '-'; otherwise empty
  Span value;  // from its tag or anchor to its last character, without a comment or a line end
  Style style = Style::Scalar;
  bool isTagged = false;
};

// Of the error for an untagged number that needs a wider type, which settleTypes may find for it.
inline constexpr std::string_view kTooLargeRule = "number-too-large";

struct ParsedYaml {
  Document document;
  std::vector<Place> places;  // by node id
  Diagnostics diagnostics;
  Digits digits;

  const Place& placeOf(Value value) const { return places[value.id()]; }
};

// Reads UTF-8 with any line ends. The root may be any value. After an error it goes on with the
// next entry, so the document is useful while it is being typed: a word alone on a line of a block
// dictionary becomes a key with an Invalid value. It never throws Error.
ParsedYaml parseYaml(std::string_view text);

// Whether the first line, comments aside, is one that YAML could start with and a list of words
// could not.
bool startsLikeYaml(std::string_view text);

}  // namespace lw::byml
