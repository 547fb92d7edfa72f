#pragma once

// The ways in which a string names a file or an actor by a path.

#include "features/references/references.h"

namespace lw::references {

// Nothing if `text` is no path. `referrer` is the file that has it.
std::vector<Thing> thingsAtPath(std::string_view text, bool isParent, std::string_view referrer);

// The path `text`, which names `thing`, changed to name `newName`. Throws Error.
std::string respelledPath(std::string_view text, const Thing& thing, const std::string& newName,
                          bool isParent, std::string_view referrer);

// What every spelling of a thing holds.
std::string_view stemOf(const Thing& thing);

}  // namespace lw::references
