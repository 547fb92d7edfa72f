#pragma once

#include "formats/byml/edit/draft.h"

namespace lw::byml::edit {

// The step by which a patch names a child: what is likeliest to find it in another version of the
// file. A value that is guarded with `was` needs no checksum.
std::string stepTo(Draft& child, const ListKey& key, bool isGuarded = false);

}  // namespace lw::byml::edit
