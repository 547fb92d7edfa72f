#pragma once

#include "formats/byml/model.h"

namespace lw::byml {

// What `base`, a container from a binary, has in the place of a child of `parent`: the same key,
// or the same index. It searches as a game does, so it may miss a key that is out of order.
inline Value counterpart(Value base, Value parent, Value child) {
  if (base.type() != parent.type()) return {};
  const Value atIndex = base.at(child.id() - parent.node().low());
  if (base.type() == Type::Array) return atIndex;
  const std::string_view key = child.key();
  if (atIndex && atIndex.key() == key) return atIndex;
  for (size_t from = 0, to = base.size(); from < to;) {
    const size_t middle = (from + to) / 2;
    const int order = base.at(middle).key().compare(key);
    if (order == 0) return base.at(middle);
    if (order < 0) {
      from = middle + 1;
    } else {
      to = middle;
    }
  }
  return {};
}

}  // namespace lw::byml
