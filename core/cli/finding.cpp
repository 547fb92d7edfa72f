// xlink find, get and rename

#include "api/json/replies.h"
#include "base/format.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace lw::cli {
namespace {

void printFound(const std::vector<Found>& all, bool asJson) {
  if (asJson) {
    printJson(api::toJson(all));
    return;
  }
  std::string text;
  for (const Found& one : all)
    text += printableLines(shownPlace(one) + (one.text.empty() ? "" : " = " + one.text)) + "\n";
  print(text);
}

}  // namespace

int runFind(const Run& run) {
  api::Open request = run.openingOf(run.options.input);
  request.use = api::Open::Use::WorkOnWhole;
  printFound(api::find(run.session, {run.open(std::move(request)), run.options.operands.front()}),
             run.options.json);
  return 0;
}

int runGet(const Run& run) {
  const Model::Selection selection = api::get(
      run.session, {run.open(run.openingOf(run.options.input)), run.options.operands.front()});
  if (selection.isList || run.options.json) {
    printFound(selection.found, run.options.json);
  } else {
    print(printableLines(selection.found.front().text) + "\n");
  }
  return 0;
}

int runRename(const Run& /*run*/) { throw UsageError("PLACEHOLDER"); }

}  // namespace lw::cli
