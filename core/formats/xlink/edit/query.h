#pragma once

// Reading a database by path, and searching it.

#include "formats/changes.h"
#include "formats/xlink/edit/draft.h"

namespace lw::xlink {

// The value or the text of all that a path names. A wildcard passes over whatever lacks the field
// or has it unset. Throws Error, at its offset in the path.
std::vector<Found> getByPath(Draft& draft, const Path& path);

// Every name or string that holds `text`, in any letter case. It holds one user's tree at a time.
void findText(const Database& database, const Store& store, std::string_view text,
              const std::function<void(Found)>& take);

// Which of the five lists "@ParamDefines/List" names. Throws Error.
size_t defineListOf(const Path& path);

// The position of a definition among those that share their names with that list. Throws Error.
size_t findDefinition(const ParamDefines& defines, size_t list, const FieldName& name,
                      const Store& store);

constexpr std::string_view kDefinesSection = "ParamDefines";

}  // namespace lw::xlink
