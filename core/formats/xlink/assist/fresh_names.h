#pragma once

#include "base/hash_map.h"
#include "formats/xlink/assist/syntax.h"

namespace lw::xlink::assist {

// Gives GUIDs and keys that a page does not have yet. The same text always gives the same ones.
class FreshNames {
 public:
  explicit FreshNames(const Syntax& syntax);

  std::string guid();

  // `wanted` itself, or else with the first number that makes it new.
  std::string key(const std::string& wanted);

 private:
  HashSet<uint32_t> guids_;
  HashSet<uint32_t> keyHashes_;
  uint32_t state_;
};

}  // namespace lw::xlink::assist
