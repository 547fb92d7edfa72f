#include "base/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/diagnostic.h"

namespace lw {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Edit distance, ignoring case. Swapping two neighbours is one edit.
size_t distance(std::string_view a, std::string_view b) {
  std::vector<size_t> twoAgo(b.size() + 1);
  std::vector<size_t> previous(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    std::swap(twoAgo, previous);
    std::swap(previous, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t change = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
          lower(a[i - 2]) == lower(b[j - 1])) {
        row[j] = std::min(row[j], twoAgo[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

bool equalIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

bool containsIgnoringCase(std::string_view text, std::string_view part) {
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

bool hasStart(std::string_view name, std::string_view start) {
  return equalIgnoringCase(name.substr(0, start.size()), start);
}

bool hasEnding(std::string_view name, std::string_view ending) {
  return name.size() >= ending.size() &&
         equalIgnoringCase(name.substr(name.size() - ending.size()), ending);
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

std::optional<std::string_view> nearestWord(std::string_view word,
                                            std::span<const std::string_view> known) {
  constexpr size_t kLongestWord = 200;
  if (word.size() > kLongestWord) return std::nullopt;
  size_t limit = std::max<size_t>(1, word.size() / 3) + 1;
  const std::string_view* nearest = nullptr;
  for (const std::string_view& candidate : known) {
    if (candidate.size() >= word.size() + limit) continue;
    if (const size_t edits = distance(word, candidate); edits < limit) {
      limit = edits;
      nearest = &candidate;
    }
  }
  return nearest != nullptr ? std::optional(*nearest) : std::nullopt;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> known) {
  const std::optional<std::string_view> nearest = nearestWord(word, known);
  return nearest ? "; did you mean " + quoted(*nearest) + "?" : "";
}

std::string listChoices(std::span<const std::string_view> choices) {
  std::string list;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) list += i + 1 == choices.size() ? " or " : ", ";
    list += choices[i];
  }
  return list;
}

std::string suggestChoice(std::string_view word, std::span<const std::string_view> choices) {
  const std::string nearest = didYouMean(word, choices);
  return nearest.empty() ? "; expected " + listChoices(choices) : nearest;
}

}  // namespace lw
