#pragma once

// Effective values for people.

#include "features/params/param_resolution.h"

namespace lw {

// YAML, with the origin of each value in a comment.
std::string printResolution(const Resolution& resolution);

// "Torch" for "Pack/A.pack.zs//Component/Torch.engine__Lamp.bgyml".
std::string_view shortName(const param::File& file);

}  // namespace lw
