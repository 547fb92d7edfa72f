#include "base/retext.h"

#include <algorithm>
#include <utility>

#include "base/intern_table.h"
#include "base/line_match.h"

namespace lw {
namespace {

struct Line {
  std::string_view whole;
  size_t codeEnd = 0;  // a comment, with the space before it, may follow

  std::string_view comment() const {
    return whole.find('#', codeEnd) != std::string_view::npos ? whole.substr(codeEnd) : "";
  }
  std::string commentAlone() const {
    return comment().empty() ? ""
                             : std::string(whole.substr(0, indent()))
                                       .append(whole.substr(whole.find('#', codeEnd))) +
                                   '\n';
  }
  size_t indent() const { return std::min(whole.find_first_not_of(" \t"), whole.size()); }
};

// A text's lines, each with a number for its meaning.
struct Lines {
  Lines(std::string_view text, const LineReader& read, InternTable& meanings) {
    while (!text.empty()) {
      const std::string_view line = takeLine(text);
      const LineCode code = read(line);
      lines.push_back({line, code.end});
      ids.push_back(meanings.intern(code.meaning));
    }
  }

  std::vector<Line> lines;
  std::vector<uint32_t> ids;
};

// Applies the difference between `before` and `after` to the lines of `written` that match.
std::string editLines(const Lines& written, const Lines& before, const Lines& after) {
  const std::vector<uint32_t> inWritten = matchLines(before.ids, written.ids);
  const std::vector<uint32_t> inAfter = matchLines(before.ids, after.ids);
  std::string result;
  size_t copied = 0;
  size_t added = 0;
  const auto copyUpTo = [&](size_t end) {
    for (; copied < end; ++copied) result.append(written.lines[copied].whole) += '\n';
  };
  const auto addUpTo = [&](size_t end) {
    for (; added < end; ++added) result.append(after.lines[added].whole) += '\n';
  };

  size_t nextKept = 0;
  for (size_t i = 0; i < before.lines.size(); ++i) {
    if (inAfter[i] != kUnmatched) {
      addUpTo(inAfter[i]);
      ++added;
      if (inWritten[i] != kUnmatched) copyUpTo(inWritten[i] + 1);
      continue;
    }
    if (inWritten[i] == kUnmatched) continue;
    copyUpTo(inWritten[i]);
    const Line& old = written.lines[copied++];
    for (nextKept = std::max(nextKept, i);
         nextKept < inAfter.size() && inAfter[nextKept] == kUnmatched;)
      ++nextKept;
    if (added < (nextKept < inAfter.size() ? inAfter[nextKept] : after.lines.size())) {
      // A changed line keeps its comment, and its indentation if its depth is the same.
      const Line& now = after.lines[added++];
      const Line& spacing = now.indent() == before.lines[i].indent() ? old : now;
      result.append(spacing.whole.substr(0, spacing.indent()))
          .append(now.whole.substr(now.indent()));
      result.append(old.comment()) += '\n';
    } else {
      result += old.commentAlone();
    }
  }
  addUpTo(after.lines.size());
  copyUpTo(written.lines.size());
  return result;
}

std::string carryLines(const Lines& written, const Lines& after) {
  const std::vector<uint32_t> inAfter = matchLines(written.ids, after.ids);
  std::string result;
  std::string waiting;
  size_t added = 0;
  const auto addUpTo = [&](size_t end) {
    for (; added < end; ++added) result.append(after.lines[added].whole) += '\n';
  };
  for (size_t i = 0; i < written.lines.size(); ++i) {
    const Line& line = written.lines[i];
    if (inAfter[i] != kUnmatched) {
      result += std::exchange(waiting, {});
      addUpTo(inAfter[i]);
      result.append(after.lines[added++].whole).append(line.comment()) += '\n';
    } else {
      waiting += line.commentAlone();
    }
  }
  addUpTo(after.lines.size());
  return result + waiting;
}

}  // namespace

std::string retext(std::string_view written, std::string_view before, std::string_view after,
                   const LineReader& read, const std::function<bool(const std::string&)>& isRight) {
  if (written == before) return std::string(after);
  InternTable meanings;
  const Lines writtenLines(written, read, meanings);
  const Lines afterLines(after, read, meanings);
  std::string edited = editLines(writtenLines, Lines(before, read, meanings), afterLines);
  return isRight(edited) ? std::move(edited) : carryLines(writtenLines, afterLines);
}

std::string carryComments(std::string_view written, std::string_view after,
                          const LineReader& read) {
  InternTable meanings;
  const Lines writtenLines(written, read, meanings);
  return carryLines(writtenLines, Lines(after, read, meanings));
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return line;
}

}  // namespace lw
