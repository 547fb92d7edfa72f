#pragma once

#include <string>
#include <string_view>

namespace lw::cli {

// That of one command. For any other word, the list of commands and the help on converting.
std::string helpText(std::string_view command);

}  // namespace lw::cli
