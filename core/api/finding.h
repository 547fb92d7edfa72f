#pragma once

// Requests that search a game or a mod, and rename in a mod.

#include "api/requests.h"
#include "features/rename/rename.h"
#include "features/search/search.h"

namespace lw::api {

struct Search {
  Open where;  // a folder, a zip or a file
  std::string text;
  bool references = false;  // `text` names a file, an actor, a user or an asset
};
// Hits in one file that has values of its own do not name that file, unless they are references.
void searchEach(Session& session, Search request, const search::Taker& take);

// The same, all at once.
struct Searched {
  search::Hits hits;
  Problems warnings;
};
Searched searchAll(Session& session, Search request);

// What a hit's file has at its path, which may be a line or a byte.
struct Look {
  Open what;
  std::string path;
};
struct Looked {
  Model::Selection selection;
  Problems warnings;
};
Looked look(Session& session, Look request);

struct Rename {
  std::string mod;
  std::string from;
  std::string to;
};
Renamed renameInMod(Session& session, const Rename& request);

}  // namespace lw::api
