#pragma once

// The kinds of problem that a quick fix must tell apart. See Diagnostic::rule.

#include <string_view>

namespace lw::xlink::rules {

constexpr std::string_view kUnknownWord = "unknown-word";
constexpr std::string_view kGivenTwice = "given-twice";
constexpr std::string_view kDecimalComma = "decimal-comma";
constexpr std::string_view kCurlyQuotes = "curly-quotes";
constexpr std::string_view kNoGuid = "no-guid";
constexpr std::string_view kNoEffect = "no-effect";
constexpr std::string_view kWrongKey = "wrong-key";
constexpr std::string_view kRepeatedGuid = "repeated-guid";
constexpr std::string_view kRepeatedKey = "repeated-key";
constexpr std::string_view kNoTarget = "no-target";
constexpr std::string_view kEmpty = "empty";
constexpr std::string_view kUnreachable = "unreachable";
constexpr std::string_view kUndeclared = "undeclared";
constexpr std::string_view kUnused = "unused";
constexpr std::string_view kUpdateType = "update-type";
constexpr std::string_view kUnsortedPoints = "unsorted-points";
constexpr std::string_view kSwappedRange = "swapped-range";

}  // namespace lw::xlink::rules
