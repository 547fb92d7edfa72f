// xlink clone

#include "api/json/cloning.h"

#include "base/format.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace lw::cli {

int runClone(const Run& run) {
  const Options& options = run.options;
  const std::string& name = options.operands.front();
  const Cloned cloned = api::clone(
      run.session, {options.input, name, options.output, options.ownEffects, options.ownSounds});
  if (options.json) {
    printJson(api::toJson(cloned));
    return 0;
  }
  printProblems(cloned.warnings);
  std::string text = lw::format("{} is a clone of {}: {} written", name, printable(options.input),
                                counted(cloned.created.size(), "file"));
  if (!cloned.amended.empty()) text += lw::format(", {} added to", cloned.amended.size());
  text += "\nCopied:\n  the pack\n";
  for (const std::string& line : cloned.copied) text += "  " + line + "\n";
  text += "Left to you:\n";
  for (const std::string& line : cloned.left) text += "  " + line + "\n";
  print(text);
  return 0;
}

}  // namespace lw::cli
