#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lw {

// For ASCII letters only.
bool equalIgnoringCase(std::string_view a, std::string_view b);
bool containsIgnoringCase(std::string_view text, std::string_view part);

// "; did you mean 'X'?" for the known word nearest to a misspelt one, or "" if none is near.
std::string didYouMean(std::string_view word, std::span<const std::string_view> known);

// "A, B or C"
std::string listChoices(std::span<const std::string_view> choices);

// "; did you mean 'X'?" if one choice is near, and otherwise "; expected A, B or C".
std::string suggestChoice(std::string_view word, std::span<const std::string_view> choices);

}  // namespace lw
