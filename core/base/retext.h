#pragma once

// Changing a text that someone has written, line by line, so that comments and layout survive.

#include <functional>
#include <string>

namespace lw {

struct LineCode {
  std::string meaning;  // the same for lines that differ only in spacing, spelling or comment
  size_t end = 0;       // a # comment, with the space before it, may follow
};

using LineReader = std::function<LineCode(std::string_view line)>;

// Makes `written` mean something new. `before` and `after` are the two meanings as the printer
// gives them. Only lines that must change do; if that cannot be made to satisfy `isRight`, the
// result is that of carryComments.
std::string retext(std::string_view written, std::string_view before, std::string_view after,
                   const LineReader& read, const std::function<bool(const std::string&)>& isRight);

// `after`, with each comment of `written` on the line that it was on, or before the next that
// stays.
std::string carryComments(std::string_view written, std::string_view after, const LineReader& read);

// Removes the first line from `text`, with its line end, and returns it without.
std::string_view takeLine(std::string_view& text);

}  // namespace lw
