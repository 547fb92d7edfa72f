#pragma once

// Where things are in the YAML of a file. `fileName` tells which table it is.

#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace lw::search {

// The value that a path names, or the start of its entry if it is a container. If the text no
// longer has all of the path, the nearest thing that it does have. Throws Error for a bad path.
Span placeInYaml(std::string_view text, std::string_view fileName, std::string_view path);

struct TableRow {
  std::string title;
  Span lines;  // without the last line end
};

// In the order of the text. Nothing if it is no table, and no rows that share their lines.
std::vector<TableRow> rowsInYaml(std::string_view text, std::string_view fileName);

}  // namespace lw::search
