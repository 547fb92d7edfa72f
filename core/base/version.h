#pragma once

#include <string_view>

namespace lw {

std::string_view version();

}  // namespace lw
