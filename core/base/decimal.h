#pragma once

#include <optional>
#include <string_view>

namespace lw {

// The nearest float or double to the number that `text` starts with, such as -1.5e3, inf or nan, in
// any locale. Nothing if there is no number, or if it rounds to infinity or to a zero that it is
// not. It reads as fast_float does, whose tables would add 14 kB to the site.
template <typename Real>
std::optional<Real> parseDecimal(std::string_view text);

}  // namespace lw
