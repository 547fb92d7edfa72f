#pragma once

// Reading by path. docs/paths.md says what a path is, and tables/tables.h what `fileName`
// is for.

#include <functional>

#include "formats/byml/model.h"
#include "formats/changes.h"

namespace lw::byml {

struct FoundValues {
  std::vector<Found> found;  // each text is YAML, without a last line end
  bool isList = false;       // the path has a wildcard
};

// Throws Error, with an offset in `path`, if that names nothing or is ambiguous. A path with a
// wildcard may find nothing.
FoundValues getValues(const Document& document, std::string_view fileName, std::string_view path);

// Every key and string that holds `text`, in any letter case, by paths that getValues takes. The
// text of a container or a blob is left empty.
void findText(const Document& document, std::string_view fileName, std::string_view text,
              const std::function<void(Found)>& take);

}  // namespace lw::byml
