#pragma once

#include <vector>

#include "base/bytes.h"

// Real game files cannot be part of the project. Tests that want them look in a folder named
// `shared` beside it, and are skipped where there is none.
namespace lw::test {

bool haveShared();

// These two skip the running test if there is no such folder.
Bytes readShared(std::string_view relativePath);
// Every file under the folder, at any depth, sorted. The paths are ready for readShared.
std::vector<std::string> listShared(std::string_view relativeFolder);

Bytes readProjectFile(std::string_view relativePath);

}  // namespace lw::test
