#pragma once

// The rules that a model must follow, wherever it came from.

#include "formats/xlink/games.h"
#include "formats/xlink/parts.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

using Findings = std::vector<Finding>;

// What would make a binary of this format wrong, or impossible to write.
// With `former`, a default that has become NaN or infinite is one of those.
Findings findDefineErrors(const ParamDefines& defines, const Format& format, const Store& store,
                          const Database* former = nullptr);

// `former` is the user as a game's own file had it, if it did: what shipped may stay.
Findings findErrors(const User& user, const Format& format, const Store& store, const User* former);

// These report all that they find; a UserChecker leaves out what is not new.
class Linter;

// Floats that are NaN or infinite, but for user parameters that have their value in `defaults`.
void lintNumbers(const User& user, std::span<const Param> defaults, const Store& store,
                 Linter& out);

// What is allowed but probably not meant.
void lintWarnings(const User& user, Module module, const Store& store, Linter& out);

// What does no harm but may not be meant.
void lintHints(const User& user, const ParamDefines& defines, const Format& format,
               const Store& store, Linter& out);

// The defaults that are NaN or infinite, and that `former` lacks.
Findings findNewNonFinite(const ParamDefines& defines, const ParamDefines& former,
                          const Store& store);

// A warning for each list that the game would misread, and a hint for any other that differs.
Findings findDefineChanges(const ParamDefines& defines, const ParamDefines& former);

}  // namespace lw::xlink
