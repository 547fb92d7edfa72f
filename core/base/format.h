#pragma once

#include <fmt/base.h>

#include <string>

namespace lw {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

// fmt::format, with the heavy part of fmt compiled only once.
template <typename... Args>
std::string format(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
  return formatArguments(pattern.get(), fmt::make_format_args(arguments...));
}

}  // namespace lw
