#pragma once

#include "vfs/host.h"

namespace lw::cli {

// Each file is written under a temporary name, and takes its place only when all are complete.
// To remove a file, and write it under its name in another letter case, renames it.
std::unique_ptr<Batch> makeDiskBatch(Host& disk);

}  // namespace lw::cli
