#pragma once

// There is no fmt library built for WebAssembly, so format.cpp compiles it. The files that are
// compiled along with that one must see all of it too.
#ifdef FMT_HEADER_ONLY
#include <fmt/format.h>
#else
#include <fmt/base.h>
#endif

#include <string>
#include <utility>

namespace lw {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

// fmt::format, with the heavy part of fmt compiled only once. It takes its arguments as std::format
// does, so that a call that can see both is refused. The other adds 300 kB to the WebAssembly.
template <typename... Args>
std::string format(fmt::format_string<Args...> pattern, Args&&... arguments) {
  return formatArguments(pattern.get(), fmt::make_format_args(std::as_const(arguments)...));
}

}  // namespace lw
