#pragma once

#include <string>

#include "formats/xlink/text/printer.h"

namespace lw::cli {

// Prints a database into a file, or to "-". Throws InvalidFile.
void writeDatabaseText(const std::string& path, const xlink::Database& database,
                       const xlink::Store& store, xlink::PrintOptions options = {});

}  // namespace lw::cli
