#pragma once

#include "call.h"

namespace lw::wasm {

// The files of a call that has several, which are end to end in its payload.
inline std::vector<ByteView> partsOf(const Call& call) {
  std::vector<ByteView> parts;
  ByteView rest = call.payload;
  for (const Json& size : call.request.at("sizes")) {
    parts.push_back(rest.substr(0, size.get<size_t>()));
    rest.remove_prefix(parts.back().size());
  }
  return parts;
}

}  // namespace lw::wasm
