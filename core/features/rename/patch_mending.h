#pragma once

// Changing a patch that someone may have written.

#include "formats/format.h"

namespace lw {

struct MendedPatch {
  std::string text;
  bool isRewritten = false;  // it has its comments, but not its steps as they were typed
};

// `written` turns `base` into `before`. The result turns it into `wanted`, which `changes` have
// made of that. It has been applied and compared.
MendedPatch mendPatch(const TextFile& written, const Model& base, const Model& before,
                      const Model& wanted, std::span<const Change> changes);

}  // namespace lw
