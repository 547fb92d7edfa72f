#pragma once

#include "base/hash_map.h"
#include "formats/xlink/check/check.h"

namespace lw::xlink {

// Checks users for a format, against the database that they were made from.
class UserChecker {
 public:
  // `former` may be null. It must outlive this.
  UserChecker(const Format& format, const Database* former, const Store& store);

  enum class Warnings : uint8_t { None, New, All };
  Findings check(const User& user, Warnings warnings) const;
  Findings hints(const User& user, const ParamDefines& defines, Warnings which) const;

 private:
  const User* formerOf(const User& user) const;

  Format format_;
  const Store* store_;
  HashMap<uint32_t, const User*> formerUsers_;
};

}  // namespace lw::xlink
