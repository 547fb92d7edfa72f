// xlink find, get and rename

#include "api/json/finding.h"

#include <cerrno>
#include <system_error>

#include "api/json/replies.h"
#include "base/format.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace lw::cli {
namespace {

std::string lineOfFound(const Found& one) {
  return printableLines(shownPlace(one) + (one.text.empty() ? "" : " = " + one.text)) + "\n";
}

// A path of a database has its own quotes, where it needs them.
std::string asOneWord(const std::string& text) {
  const bool needsQuotes =
      text.find(' ') != std::string::npos && text.find('"') == std::string::npos;
  return needsQuotes ? '"' + text + '"' : text;
}

std::string onOneLine(std::string_view text) {
  std::string line(takeLine(text));
  while (!text.empty()) {
    const std::string_view next = takeLine(text);
    line.append(" ").append(next.substr(std::min(next.find_first_not_of(' '), next.size())));
  }
  return line;
}

std::string lineOfHit(const search::Hit& hit) {
  if (hit.file.empty()) return lineOfFound(hit);
  constexpr std::array kRoles = {"", "parent ", "entry of the ", "the "};
  std::string text = lineOfFound({asOneWord(hit.path), onOneLine(hit.text), asOneWord(hit.file)});
  if (hit.kind) {
    text.pop_back();
    text += lw::format("  ({}{})\n", kRoles[static_cast<size_t>(hit.role)],
                       references::nounOf(*hit.kind));
  }
  return text;
}

// Prints what printJson would for the whole list.
class JsonStream {
 public:
  std::string item(const Json& json) {
    const std::string list = toText(Json::array({json}), 2);
    return (std::exchange(isOpen_, true) ? "," : "[") + list.substr(1, list.size() - 3);
  }
  std::string end() const { return isOpen_ ? "\n]\n" : "[]\n"; }
  bool isOpen() const { return isOpen_; }

 private:
  bool isOpen_ = false;
};

// Where no signal ends the command, as on Windows.
bool isClosedPipe(const InvalidFile& failure) {
  const Problem& problem = failure.problems.front();
  return problem.file == "-" && problem.message.ends_with(std::generic_category().message(EPIPE));
}

void printHits(const Run& run) {
  const Options& options = run.options;
  JsonStream json;
  const auto take = [&](const search::Hits& hits, const Problems& warnings) {
    printProblems(warnings);
    std::string text;
    for (const search::Hit& hit : hits)
      text += options.json ? json.item(api::toJson(hit)) : lineOfHit(hit);
    print(text);
  };
  try {
    api::searchEach(run.session,
                    {run.openingOf(options.input), options.operands.front(), options.references},
                    take);
  } catch (const archive::MissingDictionary&) {
    if (json.isOpen()) print(json.end());
    throw;
  }
  if (options.json) print(json.end());
}

}  // namespace

int runFind(const Run& run) {
  try {
    printHits(run);
  } catch (const InvalidFile& failure) {
    if (!isClosedPipe(failure)) throw;
  }
  return 0;
}

int runGet(const Run& run) {
  const auto [selection, warnings] =
      api::look(run.session, {run.openingOf(run.options.input), run.options.operands.front()});
  printProblems(warnings);
  if (run.options.json) {
    printJson(api::toJson(selection.found));
  } else if (selection.isList) {
    std::string text;
    for (const Found& one : selection.found) text += lineOfFound(one);
    print(text);
  } else {
    print(printableLines(selection.found.front().text) + "\n");
  }
  return 0;
}

int runRename(const Run& run) {
  const Options& options = run.options;
  const Renamed renamed =
      api::renameInMod(run.session, {options.input, options.operands[0], options.operands[1]});
  if (options.json) {
    printJson(api::toJson(renamed));
    return 0;
  }
  constexpr std::array kVerbs = {"wrote   ", "added   ", "removed "};
  std::string text;
  for (const Change& change : renamed.changes) text += describe(change) + "\n";
  text += "\n";
  for (const Renamed::Written& file : renamed.files)
    text += lw::format("{} {}\n", kVerbs[static_cast<size_t>(file.kind)], printable(file.path));
  print(text);
  printProblems(renamed.warnings);
  printBackups(renamed.backups);
  return 0;
}

}  // namespace lw::cli
