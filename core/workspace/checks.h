#pragma once

#include "base/hash_map.h"
#include "workspace/target.h"
#include "xlink/check/check.h"

namespace lw {

// Checks users for a target, against what its base has.
class UserChecker {
 public:
  UserChecker(const Target& target, xlink::Module module, const xlink::Store& store);

  enum class Warnings : uint8_t { None, New, All };
  xlink::Findings check(const xlink::User& user, Warnings warnings) const;

 private:
  xlink::Format format_;
  const xlink::Store* store_;
  HashMap<uint32_t, const xlink::User*> formerUsers_;
};

xlink::Finding repeatedUser(const xlink::User& user, const xlink::User& other,
                            const xlink::Store& store);

// Throws InvalidFile, at `place`, if a database of this module cannot go with the target's base.
void requireModuleOfBase(const Target& target, xlink::Module module, Problem place);

// The bare binary. If the database says what the base does, that is the base's own bytes.
// Throws xlink::UnwritableUser, or Error.
Bytes buildBinary(const xlink::Database& database, const Target& target, xlink::Store& store);

}  // namespace lw
