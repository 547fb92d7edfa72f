#pragma once

#include <string>

namespace lw::cli {

std::string helpText();

}  // namespace lw::cli
