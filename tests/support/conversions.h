#pragma once

#include "base/bytes.h"
#include "base/problems.h"

// Whole files in and out, through the same doors as the command. Each call starts afresh.
namespace lw::test {

struct Settings {
  std::string_view game;      // if not the base's, or the default
  std::string_view platform;  // likewise
  Bytes base;
  std::string names;
  bool braces = true;
};

Bytes toBinaryUnchecked(const Bytes& file, const Settings& settings);

// These take a text or a binary, and fail the test if it has errors.
Bytes toBinary(const Bytes& file, const Settings& settings = {});
std::string toText(const Bytes& file, const Settings& settings = {});

// All that stands in the way of building a file, and all warnings.
Problems problemsOf(const Bytes& file, const Settings& settings = {});

// What the writer itself makes of a binary's text and baseline, even if nothing has changed.
Bytes rewrite(const Bytes& base, std::string_view text);

// Replaces the first `from`, which must be there.
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string replacedEverywhere(std::string_view text, std::string_view from, std::string_view to);

// Empty if there is none, and short enough for a report however large the files are.
std::string firstDifference(ByteView actual, ByteView expected);

std::string describe(const Problems& problems);

}  // namespace lw::test
