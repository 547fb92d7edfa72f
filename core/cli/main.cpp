#include "base/format.h"
#include "cli/files.h"
#include "cli/heap.h"
#include "cli/session.h"

namespace lw::cli {
namespace {

constexpr int kBadInput = 1;
constexpr int kWrongUsage = 2;

int run(std::vector<std::string> arguments) {
  const std::optional<Options> options = parseOptions(std::move(arguments));
  if (!options) return 0;
  Session session(*options);
  switch (options->command) {
    case Command::Info: return runInfo(session);
    case Command::Check: return runCheck(session);
    case Command::Find: return runFind(session);
    case Command::Get: return runGet(session);
    case Command::Set: return runSet(session);
    case Command::Diff: return runDiff(session);
    case Command::Apply: return runApply(session);
    case Command::Merge: return runMerge(session);
    case Command::Copy: return runCopy(session);
    case Command::Port: return runPort(session);
    case Command::Sizes: return runSizes(session);
    case Command::Resolve: return runResolve(session);
    case Command::Actor: return runActor(session);
    case Command::Plays: return runPlays(session);
    default: return runConvert(session);
  }
}

int runReportingErrors(std::span<char*> arguments) {
  try {
    return run({arguments.begin(), arguments.end()});
  } catch (const UsageError& error) {
    printError(format("xlink: error: {}\nSee 'xlink --help'.\n", printable(error.what())));
    return kWrongUsage;
  } catch (const InvalidFile& invalid) {
    printProblems(invalid.problems);
  } catch (const std::bad_alloc&) {
    printError("xlink: error: out of memory\n");
  } catch (const std::exception& error) {
    printError(format("xlink: error: {}\n", printable(error.what())));
  }
  return kBadInput;
}

}  // namespace
}  // namespace lw::cli

int main(int argc, char** argv) {
  lw::cli::preferLargePages();
  return lw::cli::runReportingErrors(std::span(argv, static_cast<size_t>(argc)).subspan(1));
}
