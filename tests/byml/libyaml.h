#pragma once

// libyaml, as a second opinion on YAML's syntax.

#include <optional>

#include "support/random_bytes.h"

namespace lw::test {

// The text as libyaml reads it, said again in the simplest way: on one line, with brackets, double
// quotes, full tags and no aliases. Nothing if libyaml refuses it, or it is not one document.
std::optional<std::string> restateWithLibyaml(std::string_view text);

// The text as libyaml writes it, with styles, widths and line ends chosen at random.
std::string restyleWithLibyaml(std::string_view text, RandomBytes& random);

}  // namespace lw::test
