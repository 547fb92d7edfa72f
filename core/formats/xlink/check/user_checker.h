#pragma once

#include "base/hash_map.h"
#include "formats/xlink/check/check.h"
#include "formats/xlink/edit/origin.h"

namespace lw::xlink {

// Checks users for a format, against the database that they were made from. A copy or a
// renamed user is held against its origin, which is inferred if the user does not say.
class UserChecker {
 public:
  // `former` may be null. It must outlive this.
  UserChecker(const Format& format, const Database* former, const Store& store);

  enum class Warnings : uint8_t { None, New, All };
  Findings check(const User& user, Warnings warnings) const;
  Findings hints(const User& user, const ParamDefines& defines, Warnings which) const;

 private:
  using Lint = std::function<void(const User&, Linter&)>;

  const User* formerOf(const User& user) const;
  Findings findNew(Severity severity, const User& user, const User* former, const Lint& lint) const;
  const HashSet<uint64_t>& formerLikenesses(Severity severity, const Lint& lint) const;

  Format format_;
  const Database* former_;
  const Store* store_;
  HashMap<uint32_t, const User*> formerUsers_;

  // These are worked out when first needed.
  mutable std::optional<OriginFinder> origins_;
  mutable std::map<Severity, HashSet<uint64_t>> likenesses_;
};

}  // namespace lw::xlink
