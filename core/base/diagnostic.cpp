#include "base/diagnostic.h"

#include <algorithm>

#include "base/encoding.h"

namespace lw {

size_t countErrors(std::span<const Diagnostic> diagnostics) {
  return static_cast<size_t>(
      std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity));
}

void sortByPlace(Diagnostics& diagnostics) {
  std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& d) { return d.span.offset; });
}

std::string quoted(std::string_view text) {
  constexpr size_t kLongest = 120;
  if (text.size() <= kLongest) return "'" + printable(text) + "'";
  return "'" + printable(text.substr(0, characterStart(text, kLongest))) + "...'";
}

std::string joined(std::span<const std::string> items, size_t most) {
  std::string text;
  for (const std::string& item : items.first(std::min(most, items.size())))
    text += (text.empty() ? "" : ", ") + item;
  return items.size() > most ? lw::format("{} and {} more", text, items.size() - most) : text;
}

std::string counted(size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string result = printableLines(text);
  std::ranges::replace(result, '\n', '?');
  return result;
}

std::string printableLines(std::string_view text) {
  std::string result(text);
  size_t checked = 0;
  while (const auto invalid = findInvalidUtf8(std::string_view(result).substr(checked))) {
    checked += *invalid;
    result[checked] = '?';
  }
  for (size_t i = 0; i < result.size(); ++i) {
    const auto byte = static_cast<uint8_t>(result[i]);
    if ((byte < 0x20 && byte != '\t' && byte != '\n') || byte == 0x7F) result[i] = '?';
    const bool isC1Control = byte == 0xC2 && static_cast<uint8_t>(result[i + 1]) < 0xA0;
    if (isC1Control) result.replace(i, 2, "?");
  }
  return result;
}

}  // namespace lw
