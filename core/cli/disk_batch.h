#pragma once

#include <cstdio>

#include "vfs/host.h"

namespace lw::cli {

// Each file is written under a temporary name, and takes its place only when all are complete.
std::unique_ptr<Batch> makeDiskBatch(Host& disk);

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Null if it cannot be opened.
Stream openStream(const std::string& path, const char* mode);

}  // namespace lw::cli
