// xlink check

#include <algorithm>

#include "api/json/replies.h"
#include "base/format.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace lw::cli {

int runCheck(const Run& run) {
  const Problems problems =
      api::check(run.session, {run.openingOf(run.options.input), run.options.allProblems});
  const size_t errors = countErrors(problems);
  const auto hints =
      static_cast<size_t>(std::ranges::count(problems, Severity::Hint, &Problem::severity));
  const size_t warnings = problems.size() - errors - hints;
  if (run.options.json) {
    printJson({{"errors", errors}, {"warnings", warnings}, {"problems", api::toJson(problems)}});
  } else if (!problems.empty()) {
    printProblems(problems);
    print(lw::format("{}, {}{}\n", counted(errors, "error"), counted(warnings, "warning"),
                     hints > 0 ? ", " + counted(hints, "hint") : ""));
  }
  return errors > 0 ? 1 : 0;
}

}  // namespace lw::cli
