#pragma once

// In generation D a user's Unknown counts the global properties that it reads, according to the
// notes of RAMDRAGONS/eXamineLink. A few shipped users disagree, and the text shows the number, so
// it is kept as a value, and worked out again only where an edit has left it behind.

#include "formats/xlink/model.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Those of switches, BlendBy, grids, curves in assets, and property triggers.
int16_t countGlobals(const UserContent& user, const Store& store);

// How a user came to be, and from which.
struct Lineage {
  const User* former = nullptr;
  bool isAdded = false;  // a new user or a copy, rather than the former itself, renamed or not
};

// The Unknown that a user should be stored with.
int16_t settledCount(const User& user, Lineage lineage, const Store& store);

// The database with every count settled, or nothing if they all are. It must be of generation D.
std::optional<Database> withSettledCounts(const Database& database, const Database& former,
                                          const Store& store);

// The same in place, for a result that is written as text. A text does not say which game it is
// for, so where `isOfD` does not either, only a count in `former` shows that there are any.
void settleCounts(Database& database, const Database& former, std::optional<bool> isOfD,
                  const Store& store);

// The user with its former Unknown, if its own only follows from its other edits and is not one.
std::optional<User> withFormerCount(const User& user, Lineage lineage, const Store& store);

}  // namespace lw::xlink
