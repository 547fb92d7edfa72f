#pragma once

#include <map>

#include "base/bytes.h"

namespace lw::test {

// Every field of a valid binary under a path, such as "user 0/table 2/parent". Users count from 0,
// call tables and triggers go by GUID, and an offset or index is replaced by what it points at.
// This shares nothing with the product's reader, so that it can judge the writer.
using StoredFacts = std::map<std::string, std::string>;

StoredFacts storedFacts(ByteView binary);

}  // namespace lw::test
