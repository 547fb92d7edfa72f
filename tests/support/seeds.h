#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace lw::test {

// How many seeds a property test tries. LINKWRIGHT_SEEDS asks for a longer run.
inline uint32_t seedCount(uint32_t usual) {
  const char* more = std::getenv("LINKWRIGHT_SEEDS");
  return more != nullptr ? static_cast<uint32_t>(std::stoul(more)) : usual;
}

}  // namespace lw::test
