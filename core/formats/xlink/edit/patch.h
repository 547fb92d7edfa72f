#pragma once

// Patch files.

#include "base/diagnostic.h"
#include "formats/changes.h"
#include "formats/xlink/games.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

constexpr int kPatchVersion = 1;

struct EditResult {
  std::optional<Database> database;  // only if there was no error
  Diagnostics diagnostics;           // in the patch

  // How many things each EditAll reached, with its place.
  std::vector<std::pair<Span, size_t>> counts;
};

bool looksLikePatch(std::string_view text);

// All or nothing. The result has been checked for `format`. Unless `onMismatch` is Fail, each edit
// whose `was` does not hold is left out or made as it says, with a warning.
EditResult applyPatch(std::string_view patch, const Database& database, const Format& format,
                      Store& store, OnMismatch onMismatch = OnMismatch::Fail);

// A patch that turns `before` into `after`. It has been applied and compared. Throws Error.
std::string writePatch(const Database& before, const Database& after, Encoding encoding,
                       Store& store);

}  // namespace lw::xlink
