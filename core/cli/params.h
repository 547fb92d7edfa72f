#pragma once

#include "cli/byml_commands.h"

namespace lw::cli {

// For `check --schema`, on a BYML, its YAML, an archive or a folder.
Problems findSchemaProblems(Session& session, Job job);

}  // namespace lw::cli
