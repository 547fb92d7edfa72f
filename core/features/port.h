#pragma once

#include "project/project.h"

namespace lw {

struct PortedFile {
  Document document;
  Problems warnings;
};

// A file for another game or console. `wish` gives the edition, and may give a base: that game's
// own file, whose definitions and wrapping are taken. An archive around the source is converted
// with it, or the port is refused.
PortedFile portFile(Project& project, const Document& source, const Wish& wish);

}  // namespace lw
