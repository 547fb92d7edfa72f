#include "workspace/checks.h"

#include <algorithm>

#include "base/format.h"
#include "xlink/binary/writer.h"
#include "xlink/compare.h"
#include "xlink/words.h"

namespace lw {

UserChecker::UserChecker(const Target& target, xlink::Module module, const xlink::Store& store)
    : format_(target.format(module)), store_(&store) {
  if (target.base == nullptr) return;
  for (const xlink::User& user : target.baseline()->database.users) {
    formerUsers_.emplace(user.hash, &user);
  }
}

xlink::Findings UserChecker::check(const xlink::User& user, Warnings warnings) const {
  const auto found = formerUsers_.find(user.hash);
  const xlink::User* former = found != formerUsers_.end() ? found->second : nullptr;
  xlink::Findings findings = xlink::findErrors(user, format_, *store_, former);
  if (warnings != Warnings::None) {
    std::ranges::move(xlink::findWarnings(user, format_.module, *store_,
                                          warnings == Warnings::New ? former : nullptr),
                      std::back_inserter(findings));
  }
  return findings;
}

xlink::Finding repeatedUser(const xlink::User& user, const xlink::User& other,
                            const xlink::Store& store) {
  const std::string name = quoted(xlink::displayName(other, store));
  return {.message = user.name == other.name
                         ? format("there is already a user {}", name)
                         : format("user {} has the same hash, {}, and the game knows users by hash "
                                  "alone; rename one",
                                  name, xlink::hashText(user.hash))};
}

void requireModuleOfBase(const Target& target, xlink::Module module, Problem place) {
  if (target.base == nullptr || target.baseline()->format.module == module) return;
  place.message =
      format("this is {}, but its base {} is {}", xlink::words::of(xlink::words::kModules, module),
             quoted(target.base->name),
             xlink::words::of(xlink::words::kModules, target.baseline()->format.module));
  throw InvalidFile({std::move(place)});
}

Bytes buildBinary(const xlink::Database& database, const Target& target, xlink::Store& store) {
  const xlink::Format wanted = target.format(database.module);
  const xlink::Baseline* baseline = target.baseline();
  if (baseline != nullptr && baseline->format == wanted &&
      xlink::sameContent(database, baseline->database)) {
    return baseline->bytes;
  }
  return xlink::writeVerified(database, wanted, baseline, store);
}

}  // namespace lw
