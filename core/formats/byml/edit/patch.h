#pragma once

// Editing by path and by patch; see docs/patches.md. What these give has been through `tidy`
// (tables/tables.h), and refers to none of their arguments.

#include "base/diagnostic.h"
#include "formats/byml/typing.h"
#include "formats/changes.h"

namespace lw::byml {

struct Patched {
  Document document;        // empty if there are errors
  Diagnostics diagnostics;  // with spans in the patch
  std::vector<EditCount> counts;
};

// `value` is YAML. Throws Error, with an offset if the fault is in `path`. The diagnostics are
// warnings without a place, and a path with a wildcard has one count, of line 0.
Patched setValues(const Document& document, std::string_view fileName, std::string_view path,
                  std::string_view value, const GuideFinder& findGuide = {});

// Whether a text that starts so is a patch, and not the YAML of a file.
bool looksLikePatch(std::string_view start);

// It does not throw Error: all faults and conflicts are in the diagnostics.
Patched applyPatch(const Document& document, std::string_view fileName, std::string_view patch,
                   OnMismatch onMismatch, const GuideFinder& findGuide = {});

// A patch that gives `original` the meaning of `changed`. It has been applied and compared.
std::string writePatch(const Document& original, const Document& changed, std::string_view fileName,
                       const GuideFinder& findGuide = {});

}  // namespace lw::byml
