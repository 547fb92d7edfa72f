// xlink clone

#include "api/json/replies.h"
#include "base/format.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace lw::cli {

int runClone(const Run& /*run*/) { throw UsageError("PLACEHOLDER"); }

}  // namespace lw::cli
