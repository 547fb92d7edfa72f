// The commands that describe one file.

#include "api/json/replies.h"
#include "base/format.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace lw::cli {
namespace {

PlaysQuestion::Assignments splitSettings(const std::vector<std::string>& settings,
                                         std::string_view option) {
  PlaysQuestion::Assignments all;
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw UsageError(lw::format("{} takes PROPERTY=VALUE, not {}", option, lw::quoted(setting)));
    all.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return all;
}

}  // namespace

int runInfo(const Run& run) {
  api::Open request = run.openingOf(run.options.input);
  request.use = api::Open::Use::Inspect;
  const std::vector<Fact> facts = api::facts(run.session, {run.open(std::move(request))});
  if (run.options.json) {
    printJson(api::toJson(facts));
    return 0;
  }
  std::string text;
  for (const Fact& fact : facts) {
    text += fact.label.empty() ? "  " : lw::format("{:<13}", fact.label + ":");
    text += printable(fact.text) + "\n";
  }
  print(text);
  return 0;
}

int runPlays(const Run& run) {
  const Options& options = run.options;
  PlaysQuestion question = {.now = splitSettings(options.settings, "--set"),
                            .before = splitSettings(options.settingsBefore, "--before"),
                            .loops = options.loops};
  if (options.operands.size() > 1) question.key = options.operands[1];
  const api::Played played = api::plays(
      run.session, {run.open(run.openingOf(options.input)), options.operands.front(), question});
  printProblems(warningsOf(options.input, played.report->warnings));
  print(options.json ? toText(api::toJson(played), 2) + "\n" : played.report->text());
  return 0;
}

int runResolve(const Run& run) {
  if (run.options.json) {
    printJson(api::resolveAround(run.session, {run.options.input}, api::LargeIntegers::AsNumbers));
    return 0;
  }
  api::Explained explained = api::explainParams(run.session, {run.options.input});
  // What `check` calls an error does not keep the values from being shown.
  for (Problem& problem : explained.problems) problem.severity = Severity::Warning;
  printProblems(explained.problems);
  print(explained.text);
  return 0;
}

int runActor(const Run& run) {
  const Actor actor = api::findActor(run.session, {run.options.input});
  if (run.options.json) {
    printJson(api::toJson(actor));
    return 0;
  }
  printProblems(actor.problems);
  const auto shown = [&](const std::string& user) {
    const char* none = actor.incomplete ? "(not known)" : "(none)";
    return user.empty() ? none : printable(user);
  };
  print(lw::format("actor: {}\nELink: {}\nSLink: {}\n", printable(actor.name), shown(actor.elink),
                   shown(actor.slink)));
  return 0;
}

}  // namespace lw::cli
