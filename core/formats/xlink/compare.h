#pragma once

#include <string>

#include "formats/xlink/model.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// The indices of the users in the order in which a binary holds them.
std::vector<size_t> orderByHash(std::span<const User> users);

inline bool sameContent(const UserContent& a, const UserContent& b) { return a == b; }

// Whether two databases of one store say the same, in any order of users, named or not.
bool sameContent(const Database& a, const Database& b);

// Names the first thing in `written` that `read` lacks, allowing for the two values that a binary
// stores but its text does not show.
std::optional<std::string> findReadBackDifference(const Database& written, const Database& read,
                                                  Store& store);

}  // namespace lw::xlink
