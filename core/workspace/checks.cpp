#include "workspace/checks.h"

#include "base/format.h"
#include "formats/xlink/binary/writer.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/words.h"

namespace lw {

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

void requireNoPatch(const TextFile& file) {
  if (!xlink::looksLikePatch(file.text)) return;
  throw InvalidFile(file.name, Error("this is a patch, not a database; apply it to one"));
}

Bytes buildBinary(const xlink::Database& database, const xlink::Format& format,
                  const xlink::Baseline* baseline, xlink::Store& store) {
  if (baseline != nullptr && baseline->format == format &&
      xlink::sameContent(database, baseline->database)) {
    return baseline->bytes;
  }
  return xlink::writeVerified(database, format, baseline, store);
}

Bytes buildWithoutPlaces(const xlink::Database& database, const xlink::Format& format,
                         const xlink::Baseline* baseline, xlink::Store& store) {
  try {
    return buildBinary(database, format, baseline, store);
  } catch (const xlink::UnwritableUser& error) {
    throw Error(xlink::describePlace(database.users[error.user], error.part, store) + ": " +
                error.what());
  }
}

}  // namespace lw
