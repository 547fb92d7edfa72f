#pragma once

// The rules that a model must follow, wherever it came from.

#include "formats/xlink/games.h"
#include "formats/xlink/parts.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

using Findings = std::vector<Finding>;

// What would make a binary of this format wrong, or impossible to write.
Findings findDefineErrors(const ParamDefines& defines, const Format& format, const Store& store);

// `former` is the user as a game's own file had it, if it did: what shipped may stay.
Findings findErrors(const User& user, const Format& format, const Store& store, const User* former);

// What is allowed but probably not meant, leaving out whatever `former` has too.
Findings findWarnings(const User& user, Module module, const Store& store, const User* former);

// What does no harm but may not be meant, likewise.
Findings findHints(const User& user, const ParamDefines& defines, const Format& format,
                   const Store& store, const User* former);

// A warning for each list that the game would misread, and a hint for any other that differs.
Findings findDefineChanges(const ParamDefines& defines, const ParamDefines& former);

}  // namespace lw::xlink
