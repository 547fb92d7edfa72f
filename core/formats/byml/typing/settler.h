#pragma once

// Goes through a text, and holds each value to the evidence for its place.

#include "formats/byml/typing/evidence.h"

namespace lw::byml::typing {

struct Settlement {
  std::vector<std::pair<NodeId, Node>> numbers;
  Diagnostics diagnostics;
};

Settlement settle(const ParsedYaml& text, const TypeSources& sources);

}  // namespace lw::byml::typing
