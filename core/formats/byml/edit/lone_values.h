#pragma once

#include "formats/byml/edit/draft.h"
#include "formats/changes.h"

namespace lw::byml {

// Reads and sets the values of a document that nothing else in it follows from: no row's name or
// place, and nothing that is derived. That needs no look at the rest. Any other call, and any call
// that is at fault, is declined and changes nothing.
class LoneValues {
 public:
  // The document must outlive this.
  LoneValues(const Document& document, std::string_view fileName)
      : meaning_(document, fileName),
        fileName_(fileName),
        root_(meaning_.root(), meaning_.rule()) {}

  std::optional<Found> get(std::string_view path);

  // Declines a value that would change the type.
  bool set(std::string_view path, std::string_view value);

  Document finish();

 private:
  edit::Draft* reach(std::string_view path);

  Meaning meaning_;
  std::string fileName_;
  Document values_;
  edit::Draft root_;
};

}  // namespace lw::byml
