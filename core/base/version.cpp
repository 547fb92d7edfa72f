#include "base/version.h"

namespace lw {

std::string_view version() { return LINKWRIGHT_VERSION; }

}  // namespace lw
