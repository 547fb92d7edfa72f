#pragma once

#include "formats/xlink/check/user_checker.h"
#include "workspace/target.h"

namespace lw {

xlink::Finding repeatedUser(const xlink::User& user, const xlink::User& other,
                            const xlink::Store& store);

// Throws InvalidFile, at `place`, if a database of this module cannot go with the target's base.
void requireModuleOfBase(const Target& target, xlink::Module module, Problem place);

// Throws InvalidFile if a text that should be a database is a patch.
void requireNoPatch(const TextFile& file);

// The bare binary. If the database says what the base does, that is the base's own bytes.
// Throws xlink::UnwritableUser, or Error.
Bytes buildBinary(const xlink::Database& database, const xlink::Format& format,
                  const xlink::Baseline* baseline, xlink::Store& store);

// The same for a database that has no text to point into: its errors say where they are.
Bytes buildWithoutPlaces(const xlink::Database& database, const xlink::Format& format,
                         const xlink::Baseline* baseline, xlink::Store& store);

}  // namespace lw
