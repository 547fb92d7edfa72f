#pragma once

// Effective values and actors, as the command and the bindings give them out.

#include "workspace/actor.h"
#include "workspace/problem_json.h"

namespace lw {

// YAML, with the origin of each value in a comment.
std::string printResolution(const Resolution& resolution);

// JavaScript would round an integer above 2^53.
enum class LargeIntegers : uint8_t { AsNumbers, AsStrings };

Json toJson(const Resolution& resolution, LargeIntegers largeIntegers);
Json toJson(const Actor& actor);

// "Torch" for "Pack/A.pack.zs//Component/Torch.engine__Lamp.bgyml".
std::string_view shortName(const param::File& file);

}  // namespace lw
