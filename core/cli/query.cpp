// xlink find, get and set

#include "formats/xlink/edit/query.h"

#include "base/format.h"
#include "cli/files.h"
#include "cli/session.h"
#include "workspace/edits.h"
#include "workspace/problem_json.h"

namespace lw::cli {
namespace {

void printFound(const std::vector<Found>& all, bool asJson) {
  Json list = Json::array();
  std::string text;
  for (const auto& [path, value] : all) {
    if (asJson) {
      addObject(list, {{"path", path}, {"value", value}});
    } else {
      text += printableLines(value.empty() ? path : lw::format("{} = {}", path, value)) + "\n";
    }
  }
  print(asJson ? toText(list, 2) + "\n" : text);
}

}  // namespace

int runFind(Session& session) {
  LoadedDatabase loaded = session.load(session.options().input);
  loaded.showNames();
  xlink::Draft draft(loaded.database(), loaded.format().encoding, session.workspace().store());
  printFound(xlink::findText(draft, session.options().operands.front()), session.options().json);
  return 0;
}

int runGet(Session& session) {
  LoadedDatabase loaded = session.load(session.options().input);
  loaded.showNames();
  const std::string& text = session.options().operands.front();
  xlink::Draft draft(loaded.database(), loaded.format().encoding, session.workspace().store());
  xlink::Path path;
  std::vector<Found> found;
  try {
    path = xlink::parsePath(text, xlink::PathEnd::AtEndOfText);
    found = xlink::getByPath(draft, path);
  } catch (const Error& error) {
    throw errorInPath(text, error);
  }
  const bool isList = path.isWild() || (!path.field && path.steps.size() > 1 &&
                                        path.startsWithSection(xlink::kDefinesSection));
  if (isList || session.options().json) {
    printFound(found, session.options().json);
  } else {
    print(printableLines(found.front().text) + "\n");
  }
  return 0;
}

int runSet(Session& session) {
  const std::vector<std::string>& operands = session.options().operands;
  const LoadedDatabase loaded = session.load(session.options().input);
  EditedDatabase edited = setByPath(operands[0], operands[1], loaded.database(), loaded.format(),
                                    session.workspace().store());
  printProblems(edited.warnings);
  session.writeResult(loaded, std::move(edited.database));
  for (const EditCount& one : edited.counts)
    report(session, lw::format("set {}\n", counted(one.count, "value")));
  return 0;
}

}  // namespace lw::cli
