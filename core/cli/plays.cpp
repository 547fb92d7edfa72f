// xlink plays

#include "base/format.h"
#include "cli/files.h"
#include "cli/session.h"
#include "workspace/edits.h"
#include "workspace/plays_json.h"

namespace lw::cli {
namespace {

PlaysQuestion::Assignments split(const std::vector<std::string>& settings,
                                 std::string_view option) {
  PlaysQuestion::Assignments all;
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos) {
      throw UsageError(format("{} takes PROPERTY=VALUE, not {}", option, lw::quoted(setting)));
    }
    all.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return all;
}

Json describe(const PlaysReport& report) {
  Json causes = Json::array();
  for (const xlink::Cause& cause : report.plays.causes) {
    Json one = toJson(cause, report);
    Json& steps = one["steps"] = Json::array();
    for (const xlink::Step& step : cause.steps) steps.push_back(toJson(step, report));
    causes.push_back(std::move(one));
  }
  return object({{"causes", std::move(causes)}, {"complete", report.plays.complete}});
}

}  // namespace

int runPlays(Session& session) {
  const Options& options = session.options();
  PlaysQuestion question = {.now = split(options.settings, "--set"),
                            .before = split(options.settingsBefore, "--before"),
                            .loops = options.loops};
  if (options.operands.size() > 1) question.key = options.operands[1];
  const LoadedDatabase loaded = session.load(options.input);
  const xlink::User user = loaded.findUser(options.operands.front());
  const PlaysReport report(user, loaded.format(), session.workspace().store(), question);
  if (!report.refusals.empty()) throw Error(report.refusals.front());
  printProblems(warningsOf(loaded.name(), report.warnings));
  print(options.json ? toText(describe(report), 2) + "\n" : report.text());
  return 0;
}

}  // namespace lw::cli
