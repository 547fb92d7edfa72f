#pragma once

#include "formats/byml/model.h"
#include "support/random_bytes.h"

namespace lw::test {

// A container with every type of node, repeats, and strings that are awkward in YAML.
byml::Document randomDocument(RandomBytes& random);

}  // namespace lw::test
