// xlink check

#include "api/json/checking.h"

#include <algorithm>

#include "base/format.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace lw::cli {

int runCheck(const Run& run) {
  const Options& options = run.options;
  const api::Check request = {run.openingOf(options.input), options.allProblems};
  const api::Mended result = options.fix ? api::fixMod(run.session, request)
                                         : api::Mended{{}, api::check(run.session, request)};
  const auto countOf = [&](Severity severity) {
    return static_cast<size_t>(std::ranges::count(result.left, severity, &Problem::severity));
  };
  const size_t errors = countOf(Severity::Error);
  const size_t warnings = countOf(Severity::Warning);
  const size_t hints = countOf(Severity::Hint);
  if (options.json) {
    Json json = {
        {"errors", errors}, {"warnings", warnings}, {"problems", api::toJson(result.left)}};
    if (options.fix) json["fixed"] = api::toJson(result.fixed);
    printJson(json);
    return errors > 0 ? 1 : 0;
  }
  for (const audit::Finding& one : result.fixed)
    print(lw::format("fixed: {}: {}\n", printable(one.file), printable(one.fix->title)));
  for (const audit::Finding& one : result.left) {
    printError(render(one));
    if (one.fix) printError(lw::format("  --fix would {}\n", printable(one.fix->title)));
  }
  if (!result.left.empty()) {
    print(lw::format("{}, {}{}\n", counted(errors, "error"), counted(warnings, "warning"),
                     hints > 0 ? ", " + counted(hints, "hint") : ""));
  }
  return errors > 0 ? 1 : 0;
}

}  // namespace lw::cli
