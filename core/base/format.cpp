// Header-only here and nowhere else: there is no fmt library built for WebAssembly.
#define FMT_HEADER_ONLY
#include "base/format.h"

#include <fmt/format.h>

namespace lw {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace lw
