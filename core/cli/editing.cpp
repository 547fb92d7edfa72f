// The commands that make one file from others.

#include <algorithm>

#include "api/json/replies.h"
#include "base/format.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace lw::cli {
namespace {

api::Open openingToEdit(const Run& run, const std::string& path) {
  api::Open request = run.openingOf(path);
  request.output = run.options.output;
  return request;
}

// The original first.
std::vector<DocumentId> openVersions(const Run& run, api::Open original) {
  api::OpenVersions request = {std::move(original), {}, run.options.prefer};
  for (const std::string& path : run.options.operands) request.versions.push_back({path});
  api::Opened opened = api::openVersions(run.session, std::move(request));
  printProblems(opened.warnings);
  return std::move(opened.documents);
}

bool isMod(const Run& run) { return run.session.project.vfs().isFolder(run.options.input); }

}  // namespace

int runConvert(const Run& run) {
  const Options& options = run.options;
  const Written written = api::convert(
      run.session, {options.input, options.output, options.base, options.game, options.platform,
                    options.inputType, options.outputType, options.users, !options.noBraces});
  printProblems(written.warnings);
  printBackups(written.backups);
  return 0;
}

int runSet(const Run& run) {
  const std::vector<std::string>& operands = run.options.operands;
  const DocumentId document = run.open(openingToEdit(run, run.options.input));
  const api::EditsMade made = api::edit(run.session, {{{document, operands[0], operands[1]}}});
  printProblems(made.warnings);
  run.write(document);
  for (const EditCount& one : made.counts.front())
    run.report(lw::format("set {}\n", counted(one.count, "value")));
  return 0;
}

int runApply(const Run& run) {
  const std::vector<std::string>& patches = run.options.operands;
  api::Edit request = {{}, run.options.prefer};
  api::Open opening = openingToEdit(run, run.options.input);
  for (const std::string& path : patches) {
    request.steps.push_back({.patch = Source{path, run.session.project.read({path}).bare}});
  }
  opening.forPatch = request.steps.front().patch;
  const DocumentId document = run.open(std::move(opening));
  for (api::Edit::Step& step : request.steps) step.document = document;
  const api::EditsMade made = api::edit(run.session, std::move(request));
  printProblems(made.warnings);
  run.write(document);
  for (size_t i = 0; i < patches.size(); ++i) {
    for (const auto& [line, count, step] : made.counts[i]) {
      run.report(lw::format("{}:{}: {} edited {}\n", printable(patches[i]), line, step,
                            counted(count, "thing")));
    }
  }
  return 0;
}

int runDiff(const Run& run) {
  if (isMod(run)) return runDiffMod(run);
  const Options& options = run.options;
  const std::vector<DocumentId> both = openVersions(run, run.openingOf(options.input));
  if (!options.output.empty()) {
    printBackups(api::patch(run.session, {both[1], both[0], 0, options.output}).backups);
    if (!options.json) return 0;
  }
  std::vector<api::ShownChange> changes = api::changes(run.session, {both[1], both[0]});
  // A database's changes come user by user.
  if (run.session.project.document(both[0]).format().naming().isSingular) {
    std::ranges::stable_sort(changes, {}, [](const Change& change) {
      return std::string_view(change.path).substr(0, change.path.find_first_of("/:"));
    });
  }
  if (options.json) {
    printJson({{"changes", listOf(changes, [](const Change& one) { return api::toJson(one); })}});
    return 0;
  }
  std::string text;
  for (const Change& change : changes) text += describe(change) + "\n";
  print(text);
  return 0;
}

int runMerge(const Run& run) {
  if (isMod(run)) return runMergeMods(run);
  const Options& options = run.options;
  if (!options.onto.empty() || !options.options.empty() || options.allCopies || options.force)
    throw UsageError(
        "--onto, --option, --all-copies and --force are for whole mods; give the game's folder "
        "first");
  const std::vector<DocumentId> all = openVersions(run, openingToEdit(run, options.input));
  const api::Combined combined = api::combine(
      run.session, {all[0], {all.begin() + 1, all.end()}, {}, options.prefer, true, true});
  const Combination& outcome = combined.outcome;
  // Writing takes as much memory as they do.
  for (const DocumentId mod : std::span(all).subspan(1)) {
    if (mod != combined.result) api::close(run.session, {mod});
  }
  if (outcome.succeeded()) run.write(combined.result);
  if (!options.json) return printOutcome(outcome, options.operands);
  printJson(api::toJson(outcome, outcome.succeeded()));
  return outcome.succeeded() ? 0 : 1;
}

int runCopy(const Run& run) {
  const Options& options = run.options;
  const DocumentId source = run.open({{options.input}});
  api::Open into = openingToEdit(run, options.into);
  into.like = source;
  const DocumentId target = run.open(std::move(into));
  printProblems(api::copy(run.session,
                          {target, source, options.operands.front(), options.to, options.as, true})
                    .warnings);
  run.write(target);
  return 0;
}

int runPort(const Run& run) {
  const Options& options = run.options;
  api::Open opening = {{options.input}};
  if (options.base.empty()) opening.use = api::Open::Use::WorkOnWhole;
  const api::Opened ported =
      api::port(run.session, {run.open(std::move(opening)), std::nullopt, options.base,
                              options.game, options.platform, options.output});
  printProblems(ported.warnings);
  run.write(ported.documents.front());
  return 0;
}

}  // namespace lw::cli
