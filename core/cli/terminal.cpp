#include "cli/terminal.h"

#include <chrono>
#include <cstdio>

#include "base/format.h"
#include "cli/console.h"
#include "cli/files.h"

namespace lw::cli {
namespace {

bool isWatched() { return isTerminal(stderr); }

size_t& progressWidth() {
  static size_t width = 0;
  return width;
}

bool& hasSpoken() {
  static bool spoken = false;
  return spoken;
}

void putError(std::string_view text) { putBytes(stderr, text); }

void clearProgress() {
  if (progressWidth() > 0) putError(lw::format("\r{:{}}\r", "", std::exchange(progressWidth(), 0)));
}

// A block is given by its first line.
std::string brief(const std::string& text) {
  const size_t end = text.find('\n');
  if (end == std::string::npos) return text;
  return text.substr(0, end) + (text.ends_with('}') || text.ends_with("}\n") ? " ... }" : " ...");
}

std::string shortened(std::string_view text) {
  constexpr size_t kLines = 20;
  std::string start;
  for (size_t i = 0; i < kLines && !text.empty(); ++i)
    start += lw::format("      {}\n", printable(takeLine(text)));
  return text.empty() ? start : start + "      ...\n";
}

std::string describe(const Conflict& conflict, std::span<const Change> changes,
                     std::span<const std::string> mods) {
  constexpr size_t kShown = 5;
  std::string text =
      lw::format("conflict: {}: {}\n", printable(shownPlace(conflict)), conflict.reason);
  for (const Conflict::Side& side : conflict.sides) {
    for (size_t i = 0; i < std::min(side.changes.size(), kShown); ++i) {
      Change change = changes[side.changes[i]];
      if (change.file == conflict.file && !change.path.empty()) change.file.clear();
      text += lw::format("  {}: {}\n", printable(mods[change.mod]), cli::describe(change));
      if (change.kind == Change::Kind::Add && change.path == conflict.path)
        text += shortened(change.after);
    }
    if (side.changes.size() > kShown)
      text += lw::format("  and {} more\n", side.changes.size() - kShown);
  }
  return text;
}

}  // namespace

void print(std::string_view text) {
  clearProgress();
  if (!putBytes(stdout, text) || std::fflush(stdout) != 0)
    throw InvalidFile("-", Error("cannot write this file: " + files::lastError()));
}

void printError(std::string_view text) {
  clearProgress();
  putError(text);
  hasSpoken() = true;
}

bool hasPrintedMessage() { return hasSpoken(); }

void printJson(const Json& json) { print(toText(json, 2) + "\n"); }

void printProblems(const Problems& problems) {
  clearProgress();
  for (const Problem& problem : problems) printError(render(problem));
}

void printBackups(std::span<const Backup> backups) {
  if (!isWatched()) return;
  for (const auto& [path, backup] : backups) {
    printError(lw::format("{}: note: the text that was here is kept as {}\n", printable(path),
                          printable(backup)));
  }
}

void showProgress(std::string_view task, size_t done, size_t all) {
  using Clock = std::chrono::steady_clock;
  static Clock::time_point next = Clock::now() + std::chrono::milliseconds(500);
  if (Clock::now() < next || !isWatched()) return;
  next = Clock::now() + std::chrono::milliseconds(100);
  const std::string line = lw::format("{} {} of {}", task, done, all);
  putError(lw::format("\r{:{}}", line, std::max(line.size(), progressWidth())));
  progressWidth() = std::max(line.size(), progressWidth());
  std::fflush(stderr);
}

std::string describe(const Change& change) {
  const std::string place = shownPlace(change);
  switch (change.kind) {
    case Change::Kind::Add: return printable("added    " + place);
    case Change::Kind::Remove: return printable("removed  " + place);
    case Change::Kind::Move:
      return printable(lw::format("moved    {}: now {}", place, change.after));
    case Change::Kind::Rename:
      return printable(lw::format("renamed  {} -> {}", place, change.after));
    default:
      if (change.path.empty() && change.after.empty()) return printable("changed  " + place);
      return printable(lw::format("changed  {} = {} (was {})", place, brief(change.after),
                                  brief(change.before)));
  }
}

int printOutcome(const Combination& outcome, std::span<const std::string> mods) {
  printProblems(outcome.problems);
  if (!outcome.isSettled) {
    for (const Conflict& conflict : outcome.conflicts)
      printError(describe(conflict, outcome.changes, mods));
    printError(lw::format(
        "xlink: error: {}, so nothing was written; settle with --prefer first or --prefer last\n",
        counted(outcome.conflicts.size(), "conflict")));
  }
  return outcome.succeeded() ? 0 : 1;
}

}  // namespace lw::cli
