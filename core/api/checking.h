#pragma once

// Requests that check a file, a folder or a whole mod, in the manner of api/requests.h.

#include "api/requests.h"
#include "features/audit/finding.h"

namespace lw::api {

// With a game, a folder or a zip that is laid out as a mod is checked as a whole.
struct Check {
  Open what;
  bool all = false;           // of a mod, findings that repeat are not folded into one
  bool membersApart = false;  // nor are those about the copies of different members
};
audit::Findings check(Session& session, Check request);

// Applies every fix that `check` offers for a mod's folder, all or none.
struct Mended {
  audit::Findings fixed;
  audit::Findings left;
};
Mended fixMod(Session& session, Check request);

}  // namespace lw::api
