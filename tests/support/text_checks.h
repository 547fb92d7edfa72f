#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/conversions.h"
#include "support/snippets.h"

namespace lw::test {

struct TextCase {
  std::string text;
  std::string expected;
  std::string_view game = "EXKing";
};

// Each text builds, and its binary prints the expected piece, in a text that reads back.
inline void checkShown(const std::vector<TextCase>& cases) {
  for (const TextCase& one : cases) {
    INFO(one.text);
    const std::string printed = toText(toBinary(one.text, {one.game}));
    CHECK_THAT(oneLine(printed), Catch::Matchers::ContainsSubstring(one.expected));
    CHECK(firstDifference(toText(toBinary(printed, {one.game})), printed) == "");
  }
}

// Each text has a § where its first problem of this severity is, whose message has the expected
// words. A text with a warning has no error.
inline void checkReported(Severity severity, const std::vector<TextCase>& cases) {
  for (const TextCase& one : cases) {
    const size_t place = one.text.find("§");
    INFO(one.text.substr(place - std::min<size_t>(place, 200), 400));
    const Problems problems = problemsOf(replaced(one.text, "§", ""), {one.game});
    INFO(describe(problems));
    const auto first = std::ranges::find(problems, severity, &Problem::severity);
    if (first == problems.end()) {
      FAIL_CHECK("nothing says: " << one.expected);
      continue;
    }
    CHECK_THAT(first->message, Catch::Matchers::ContainsSubstring(one.expected));
    CHECK(first->offset.value_or(std::string::npos) == place);
    CHECK(first->position);
    CHECK((countErrors(problems) > 0) == (severity == Severity::Error));
  }
}

inline void checkRefused(const std::vector<TextCase>& cases) {
  checkReported(Severity::Error, cases);
}

inline void checkWarned(const std::vector<TextCase>& cases) {
  checkReported(Severity::Warning, cases);
}

}  // namespace lw::test
