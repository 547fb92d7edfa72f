#include <algorithm>

#include "base/format.h"
#include "cli/backslashes.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/disk.h"
#include "cli/dropped.h"
#include "cli/heap.h"
#include "cli/process.h"
#include "cli/terminal.h"

namespace lw::cli {
namespace {

constexpr int kBadInput = 1;
constexpr int kWrongUsage = 2;

void setUp(const Options& options, api::Session& session) {
  session.project.onProgress = showProgress;
  if (!options.names.empty()) api::addNames(session, {{options.names}});
  for (const std::string& path : options.dictionaries) api::addDictionary(session, {{path}});

  api::Folders folders = {options.romfs, false, "", options.schema, {}, options.noDictionary};
  std::string usual = pathInEnvironment("XLINK_ROMFS");
  useForwardSlashes(usual);
  if (folders.game.empty() && !usual.empty() && session.project.vfs().isFolder(usual)) {
    folders.game = {usual};
    folders.gameIsDefault = true;
  }
  for (const std::string& path : {options.input, options.base, options.output}) {
    if (!path.empty()) folders.dictionariesAbove.push_back(path);
  }
  printProblems(api::mount(session, std::move(folders)));
}

int runReportingErrors(std::vector<std::string> arguments, bool isDropped) {
  try {
    std::optional<Options> options = parseOptions(std::move(arguments));
    if (!options) return 0;
    useForwardSlashes(*options);
    if (isDropped) options->run = runDropped;
    Disk disk;
    api::Session session(disk);
    setUp(*options, session);
    const int status = options->run({*options, session});
    printProblems({});
    return status;
  } catch (const UsageError& error) {
    printError(format("xlink: error: {}\nSee 'xlink --help'.\n", printable(error.what())));
    return kWrongUsage;
  } catch (const archive::MissingDictionary& missing) {
    const std::string advice = missing.toWrite ? ", or do without with --no-dict" : "";
    printProblems({{Severity::Error, missing.neededBy.empty() ? "xlink" : missing.neededBy,
                    format("{}; give it with --dict{}", missing.what(), advice)}});
  } catch (const InvalidFile& invalid) {
    printProblems(invalid.problems);
  } catch (const std::bad_alloc&) {
    printError("xlink: error: out of memory\n");
  } catch (const std::exception& error) {
    printError(format("xlink: error: {}\n", printable(error.what())));
  }
  return kBadInput;
}

int runAll(const std::vector<std::string>& arguments) {
  const std::vector<std::vector<std::string>> conversions = conversionsOfDropped(arguments);
  int status = conversions.empty() ? runReportingErrors(arguments, false) : 0;
  for (const std::vector<std::string>& conversion : conversions)
    status = std::max(status, runReportingErrors(conversion, true));
  // Only a drop or a double click waits, since a program that starts us may give us a window too.
  if (arguments.empty() || (!conversions.empty() && hasPrintedMessage())) holdOwnWindow();
  return status;
}

}  // namespace

api::Open Run::openingOf(const std::string& path) const {
  return {
      .file = {path}, .basePath = options.base, .game = options.game, .platform = options.platform};
}

DocumentId Run::open(api::Open request) const {
  const api::Opened opened = api::open(session, std::move(request));
  printProblems(opened.warnings);
  return opened.documents.front();
}

void Run::write(DocumentId document) const {
  printBackups(api::write(session, {{{document, options.output}}}).backups);
}

void Run::report(std::string_view text) const {
  (options.output == "-" ? printError : print)(text);
}

}  // namespace lw::cli

int main(int argc, char** argv) {
  lw::cli::preferLargePages();
  lw::cli::useBinaryStreams();
  return lw::cli::runAll(lw::cli::argumentsOf({argv, static_cast<size_t>(argc)}));
}
