#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/error.h"

namespace lw::test {

// Checks that `action` throws an Error at `offset` whose message contains `words`.
template <typename Action>
void checkError(const Action& action, std::optional<size_t> offset, const std::string& words) {
  try {
    action();
  } catch (const Error& error) {
    CHECK_THAT(error.what(), Catch::Matchers::ContainsSubstring(words));
    INFO(error.what() << ", at " << error.offset().value_or(std::string::npos));
    CHECK(error.offset() == offset);
    return;
  }
  FAIL("expected an error that says: " << words);
}

}  // namespace lw::test
