// xlink sizes

#include "base/format.h"
#include "cli/files.h"
#include "cli/session.h"
#include "workspace/change_json.h"

namespace lw::cli {

int runSizes(Session& session) {
  const Options& options = session.options();
  const std::string& folder = options.operands.front();
  const InputFile table = readInput(options.input);
  SizeUpdate update = session.withDictionaries(
      options.input, [&] { return SizeUpdate(table, session.workspace().dictionaries()); });
  for (const std::string& relative : listFiles(folder)) {
    const std::string path = lw::format("{}/{}", folder, relative);
    session.withDictionaries(path, [&] { update.add(relative, readInput(path).bytes); });
  }
  writeFile(options.output, update.save());

  std::string text;
  for (const SizeUpdate::Entry& entry : update.entries()) {
    if (!entry.raised) continue;
    text += entry.before ? lw::format("raised   {}: {} -> {}\n", printable(entry.name),
                                      *entry.before, entry.needed)
                         : lw::format("added    {}: {}\n", printable(entry.name), entry.needed);
  }
  for (const auto& [path, reason] : update.skipped()) {
    text += lw::format("skipped  {}: {}\n", printable(path), printable(reason));
  }
  report(session, options.json ? toText(toJson(update), 2) + "\n" : text);
  return 0;
}

}  // namespace lw::cli
