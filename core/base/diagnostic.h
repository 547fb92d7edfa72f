#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lw {

enum class Severity : uint8_t { Error, Warning, Hint };

constexpr std::string_view severityName(Severity severity) {
  if (severity == Severity::Hint) return "hint";
  return severity == Severity::Error ? "error" : "warning";
}

// Bytes of a text or of a binary.
struct Span {
  uint32_t offset = 0;
  uint32_t length = 0;

  uint32_t end() const { return offset + length; }
};

struct Diagnostic {
  Severity severity = Severity::Error;
  Span span;
  std::string message;
  std::string_view rule;  // names the kind of fault, for what offers to mend it
};

using Diagnostics = std::vector<Diagnostic>;

size_t countErrors(std::span<const Diagnostic> diagnostics);
void sortByPlace(Diagnostics& diagnostics);

// Text from a file, fit for a message: in quotes, short, and without control characters.
std::string quoted(std::string_view text);

// Replaces what a terminal would obey, and bytes that are not UTF-8.
std::string printable(std::string_view text);
std::string printableLines(std::string_view text);

// "a, b, c", or with more than `most` of them "a, b and 5 more".
std::string joined(std::span<const std::string> items, size_t most = SIZE_MAX);

// "1 user", "2 users"
std::string counted(size_t count, std::string_view noun);

}  // namespace lw
