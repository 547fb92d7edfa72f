#pragma once

#include <functional>
#include <string>

namespace lw {

// Changes a text that someone has written, so that it means something new. `before` and `after` are
// the two meanings as the printer gives them. Only lines that must change do; if that cannot be
// made to satisfy `isRight`, the result is `after` with the text's comments.
std::string retext(std::string_view written, std::string_view before, std::string_view after,
                   const std::function<bool(const std::string&)>& isRight);

}  // namespace lw
