#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lw {

// For ASCII letters only.
bool equalIgnoringCase(std::string_view a, std::string_view b);
bool containsIgnoringCase(std::string_view text, std::string_view part);
bool hasStart(std::string_view name, std::string_view start);
bool hasEnding(std::string_view name, std::string_view ending);
std::string lowerCase(std::string_view text);

// The known word nearest to a misspelt one, if any is near.
std::optional<std::string_view> nearestWord(std::string_view word,
                                            std::span<const std::string_view> known);

// "; did you mean 'X'?" for that word, or "".
std::string didYouMean(std::string_view word, std::span<const std::string_view> known);

// "A, B or C"
std::string listChoices(std::span<const std::string_view> choices);

// "; did you mean 'X'?" if one choice is near, and otherwise "; expected A, B or C".
std::string suggestChoice(std::string_view word, std::span<const std::string_view> choices);

}  // namespace lw
