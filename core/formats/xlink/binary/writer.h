#pragma once

#include "base/error.h"
#include "formats/xlink/binary/baseline.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Something in a user that the format has no room for.
class UnwritableUser : public Error {
 public:
  UnwritableUser(const Error& cause, size_t userIndex, Part where)
      : Error(cause.what()), user(userIndex), part(where) {}

  size_t user;  // its index in the database
  Part part;
};

// Writes a database that the checker has passed for `format`. Pools start from the baseline's
// entries, if there is one, so what was not edited keeps its bytes. Throws Error.
Bytes writeBinary(const Database& database, const Format& format, const Baseline* baseline,
                  const Store& store);

// The same, with the users' counts of global properties brought up to date against the baseline.
// Then reads the result back, and throws Error unless it means what was written.
Bytes writeVerified(const Database& edited, const Format& format, const Baseline* baseline,
                    Store& store);

}  // namespace lw::xlink
