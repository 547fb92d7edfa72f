#pragma once

#include "features/param/effective.h"
#include "formats/byml/yaml/text_edit.h"

namespace lw::param {

// The edit that makes a text state a value which it now inherits or has by default, so that no
// effective value changes. That may take more than the value: the rest of a collection that
// replaces its parent's, or a `$type`. Throws Error where a child cannot override.
byml::TextEdit overrideEdit(const Effective& root, const Keys& keys);

}  // namespace lw::param
