#pragma once

// The flags that GameDataList has for an actor, such as IsGet.ACTOR. That file has only hashes.

#include <map>

#include "features/clone/steps.h"
#include "formats/byml/model.h"

namespace lw::cloning {

// The 32-bit MurmurHash3, with the seed 0.
uint32_t hashFlagName(std::string_view name);

struct FlagCopies {
  Steps steps;
  std::map<uint32_t, uint32_t> hashes;  // the clone's, by the donor's
  std::vector<std::string> groups;      // "IsGet"
  std::vector<std::string> unnamed;     // the hashes of groups whose flags could not be named
};

// Throws Error if a new flag has the hash of another.
FlagCopies copyFlags(byml::Value list, const std::string& donor, const std::string& name);

}  // namespace lw::cloning
