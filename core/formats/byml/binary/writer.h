#pragma once

#include "formats/byml/binary/baseline.h"

namespace lw::byml {

// Lays a document out as `base` is, or as Nintendo does if that is null. `shareByDefault` says
// whether equal containers are stored once, where the base does not tell. Throws Error.
Bytes writeBinary(const Document& document, const Format& format, const Baseline* base,
                  bool shareByDefault);

}  // namespace lw::byml
