#pragma once

// Carries users and call tables from one database to another, of another game if need be.

#include <string>

#include "formats/xlink/games.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

struct Ported {
  Database database;                // yet to be checked
  std::vector<std::string> losses;  // a sentence for all that had no place in the target

  // What to check it against: the target, and all that was carried over as the source had it.
  Database former;
};

struct PortEnd {
  const Database& database;
  Format format;
};

// A whole database, for `target`. With `defines`, those of the target's game replace its own.
Ported portDatabase(PortEnd source, const Format& target, const Database* defines, Store& store);

struct CopyRequest {
  std::string path;  // of users, or of call tables
  std::string to;    // for call tables: a user or a container; by default the user of the same name
  std::optional<std::string> as;  // a new name or key
  bool replaces = false;          // what has that name already gives way
};

// `target` with what the request names added to it. Throws Error.
Ported copyInto(PortEnd source, PortEnd target, const CopyRequest& request, Store& store);

}  // namespace lw::xlink
