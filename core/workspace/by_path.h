#pragma once

// Reading and changing an open document by path. These throw HasErrors or InvalidFile.

#include "formats/xlink/edit/query.h"
#include "workspace/document.h"

namespace lw {

std::vector<Found> getByPath(Document& document, const std::string& path);

// Gives how many values were set.
size_t setByPath(Document& document, const std::string& path, const std::string& value);

void commit(Document& document, std::vector<PageEdit> edits);

}  // namespace lw
