#pragma once

// The names of the bits and choices of the library's parameters, as dt-12345/xlink2 documents them.

#include "formats/xlink/games.h"

namespace lw::xlink {

struct KnownValue {
  uint32_t value = 0;  // a choice, or a bit's mask
  std::string_view name;
  std::string_view help;
};

struct KnownValues {
  std::span<const KnownValue> values;  // empty if none is known
  bool flags = false;
  std::string_view caveat;

  // The bits of `value` that have no name; or, for a choice, nothing if it has one.
  std::optional<uint32_t> undocumented(uint32_t value) const;
};

KnownValues knownValues(std::string_view parameter, ValueKind kind, bool ofUser,
                        const Format& format);

}  // namespace lw::xlink
