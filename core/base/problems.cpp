#include "base/problems.h"

#include <algorithm>

#include "base/format.h"

namespace lw {
namespace {

std::string firstError(const Problems& problems) {
  const auto found = std::ranges::find(problems, Severity::Error, &Problem::severity);
  return found != problems.end() ? found->message : "";
}

}  // namespace

Problems problemsInText(const std::string& file, std::string_view text, Diagnostics diagnostics) {
  sortByPlace(diagnostics);
  LineFinder lines(text);
  Problems problems;
  for (Diagnostic& one : diagnostics) {
    problems.push_back({one.severity, file, std::move(one.message), one.span.offset,
                        lines.position(one.span.offset), lines.excerpt(one.span)});
  }
  return problems;
}

Problems problemsInBinary(const std::string& file, const Diagnostics& diagnostics) {
  Problems problems;
  for (const Diagnostic& one : diagnostics) {
    problems.push_back({one.severity, file, one.message, one.span.offset});
  }
  return problems;
}

size_t countErrors(const Problems& problems) {
  return static_cast<size_t>(std::ranges::count(problems, Severity::Error, &Problem::severity));
}

void append(Problems& problems, Problems more) {
  std::ranges::move(more, std::back_inserter(problems));
}

std::string render(const Problem& problem) {
  std::string place = printable(problem.file);
  if (problem.position) {
    place += lw::format(":{}:{}", problem.position->line, problem.position->column);
  } else if (problem.offset) {
    place += lw::format(": byte {:#x}", *problem.offset);
  }
  return lw::format("{}: {}: {}\n{}{}", place, severityName(problem.severity),
                    printable(problem.message), problem.excerpt,
                    problem.excerpt.empty() ? "" : "\n");
}

InvalidFile::InvalidFile(Problems all) : Error(firstError(all)), problems(std::move(all)) {}

InvalidFile::InvalidFile(const std::string& file, const Error& cause, std::string_view hint)
    : InvalidFile({{Severity::Error, file, cause.what() + std::string(hint), cause.offset()}}) {}

bool collect(Problems& problems, const std::string& file, const std::function<void()>& work) {
  try {
    inFile(file, work);
    return true;
  } catch (const InvalidFile& invalid) {
    append(problems, invalid.problems);
    return false;
  }
}

Problems requireNoErrors(Problems problems) {
  if (countErrors(problems) > 0) throw InvalidFile(std::move(problems));
  return problems;
}

Problems warningsOf(const std::string& file, std::span<const std::string> sentences) {
  Problems problems;
  for (const std::string& sentence : sentences)
    problems.push_back({Severity::Warning, file, sentence});
  return problems;
}

InvalidFile errorInPath(const std::string& path, const Error& error) {
  const auto offset = static_cast<uint32_t>(error.offset().value_or(0));
  return InvalidFile(problemsInText("path", path, {{Severity::Error, {offset, 1}, error.what()}}));
}

}  // namespace lw
