#pragma once

#include <optional>
#include <string>

#include "formats/byml/model.h"

namespace lw::audit {

// A table's YAML with only those values changed that differ from `wanted`, in whatever style and
// order it was written. Nothing if that cannot be done. The caller must read the result back.
std::optional<std::string> editedInPlace(std::string text, byml::Value wanted);

}  // namespace lw::audit
