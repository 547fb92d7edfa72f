#pragma once

#include "formats/xlink/model.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Whether a rough count puts the database's text above kMaxTextSize. A binary keeps a string or a
// curve once for any number of uses, so a small one can stand for an endless text.
bool hasExcessiveText(const Database& database, const Store& store);

}  // namespace lw::xlink
