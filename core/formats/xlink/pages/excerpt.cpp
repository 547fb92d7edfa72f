#include "formats/xlink/pages/excerpt.h"

#include <algorithm>

#include "formats/xlink/text/characters.h"

namespace lw::xlink {
namespace {

constexpr std::string_view kLineEnds = "\r\n";

// The start of the comment lines that lead up to the end of `gap`, or of its last line.
size_t findStart(std::string_view gap) {
  size_t start = 0;
  for (std::string_view rest = gap; rest.find_first_of(kLineEnds) != std::string_view::npos;) {
    if (!trimSpaces(takeLine(rest)).starts_with('#')) start = gap.size() - rest.size();
  }
  return start;
}

// A wide space that would come to start a line would turn from a name into indentation.
bool allLinesHave(std::string_view text, std::string_view indent) {
  while (!text.empty()) {
    const std::string_view line = takeLine(text);
    if (trimSpaces(line).empty()) continue;
    if (!line.starts_with(indent) || wideSpaceLength(line.substr(indent.size())) > 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

Excerpt Excerpt::around(std::string_view text, Span block, size_t from) {
  Excerpt excerpt;
  const std::string_view gap = text.substr(from, block.offset - from);
  const std::string_view beforeOnLine = gap.substr(gap.find_last_of(kLineEnds) + 1);
  const bool gapStartsLine = from == 0 || kLineEnds.find(text[from - 1]) != std::string_view::npos;
  const bool startsLine =
      trimSpaces(beforeOnLine).empty() && (beforeOnLine.size() < gap.size() || gapStartsLine);
  const size_t start = startsLine ? from + findStart(gap) : block.offset;

  std::string_view rest = text.substr(block.end());
  const std::string_view afterOnLine = trimSpaces(takeLine(rest));
  const bool endsLine = afterOnLine.empty() || afterOnLine.starts_with('#');
  const size_t end = endsLine ? text.size() - rest.size() : block.end();

  excerpt.span = {static_cast<uint32_t>(start), static_cast<uint32_t>(end - start)};
  if (startsLine && allLinesHave(text.substr(start, end - start), beforeOnLine)) {
    excerpt.indent = beforeOnLine;
  }
  return excerpt;
}

std::string Excerpt::read(std::string_view text) const {
  std::string result;
  result.reserve(span.length);
  for (std::string_view rest = text.substr(span.offset, span.length); !rest.empty();) {
    const std::string_view line = takeLine(rest);
    result.append(line.substr(line.starts_with(indent) ? indent.size() : 0)) += '\n';
  }
  return result;
}

std::string indentLines(std::string_view text, std::string_view indent, std::string_view lineEnd) {
  std::string result;
  while (!text.empty()) {
    const std::string_view line = takeLine(text);
    if (wideSpaceLength(line) > 0 && wideSpaceLength(indent) == 0) {
      // After plain spaces, an ideographic one would turn from indentation into part of a name.
      for (size_t i = 0; i < indent.size(); ++i) result += kNoBreakSpace;
    } else if (!line.empty()) {
      result += indent;
    }
    result.append(line).append(lineEnd);
  }
  return result;
}

}  // namespace lw::xlink
