#pragma once

// The YAML tags of BYML types: ours, which are oead's where it has one, and every other tool's.

#include <optional>
#include <string>

#include "formats/byml/model.h"

namespace lw::byml {

struct Tag {
  Type type = Type::Null;
  uint8_t form = 0;
  bool givesBits = false;  // of a float, as an integer; for a NaN that has a payload
};

std::optional<Tag> findTag(std::string_view name);

// The error for a name that findTag does not know.
std::string describeUnknownTag(std::string_view name);

// Empty for a plain array or dictionary.
std::string containerTag(const Node& node);

}  // namespace lw::byml
