#pragma once

#include <functional>

#include "formats/xlink/model.h"

namespace lw::xlink {

// The user that `added` was most likely copied or renamed from, by the call tables that they
// share, or null. Among equals, one for which `isGone` is true wins, then the lowest hash.
const User* findOrigin(const User& added, std::span<const User> candidates,
                       const std::function<bool(const User&)>& isGone);

// Gives an origin to each user that `before` lacks and that has none.
void inferOrigins(std::span<User> users, std::span<const User> before);

}  // namespace lw::xlink
