#include "formats/xlink/check/user_checker.h"

#include <algorithm>

namespace lw::xlink {

UserChecker::UserChecker(const Format& format, const Database* former, const Store& store)
    : format_(format), store_(&store) {
  if (former == nullptr) return;
  for (const User& user : former->users) formerUsers_.emplace(user.hash, &user);
}

const User* UserChecker::formerOf(const User& user) const {
  auto found = formerUsers_.find(user.hash);
  if (found == formerUsers_.end() && user.origin) found = formerUsers_.find(*user.origin);
  return found != formerUsers_.end() ? found->second : nullptr;
}

Findings UserChecker::hints(const User& user, const ParamDefines& defines, Warnings which) const {
  if (which == Warnings::None) return {};
  return findHints(user, defines, format_, *store_,
                   which == Warnings::New ? formerOf(user) : nullptr);
}

Findings UserChecker::check(const User& user, Warnings warnings) const {
  const User* former = formerOf(user);
  Findings findings = findErrors(user, format_, *store_, former);
  if (warnings != Warnings::None) {
    std::ranges::move(
        findWarnings(user, format_.module, *store_, warnings == Warnings::New ? former : nullptr),
        std::back_inserter(findings));
  }
  return findings;
}

}  // namespace lw::xlink
