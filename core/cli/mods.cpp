// The commands on whole mods.

#include <algorithm>
#include <utility>

#include "api/json/replies.h"
#include "base/format.h"
#include "cli/commands.h"
#include "cli/disk.h"
#include "cli/pause.h"
#include "cli/terminal.h"

namespace lw::cli {
namespace {

// What --romfs gives lies under it, unless that is its update.
void mountFirstOperand(const Run& run) {
  std::vector<std::string> folders = run.options.romfs;
  const bool isUpdate = isNamedAsUpdate(run.options.input);
  folders.insert(isUpdate ? folders.end() : std::ranges::find_if(folders, isNamedAsUpdate),
                 run.options.input);
  api::mount(run.session, {std::move(folders)});
}

std::string summarise(const ModComparison& comparison) {
  const auto added =
      static_cast<size_t>(std::ranges::count(comparison.files, true, &ModFile::isNew));
  std::string text =
      lw::format("{} changed, {} added", counted(comparison.files.size() - added, "file"), added);
  if (comparison.unchanged > 0)
    text += lw::format(", {} the same as the game's", comparison.unchanged);
  text += "\n";
  for (const ModFile& file : comparison.files) {
    text += lw::format(
        "  {}  {}{}{}\n", file.isNew ? "added  " : "changed", printable(file.path),
        file.option.empty() ? "" : ", in the option " + printable(file.option),
        file.isNew || file.changes == 0 ? "" : " (" + counted(file.changes, "change") + ")");
  }
  return text;
}

// Under a heading for each file. A member that comes or goes stands under its archive.
std::string listValues(std::span<const Change> changes) {
  std::string text;
  std::string heading;
  for (Change change : changes) {
    std::string file = std::exchange(change.file, "");
    if (change.path.empty() && change.after.empty()) {
      const size_t member = file.rfind("//");
      if (member == std::string::npos) continue;
      change.file = file.substr(member + 2);
      file.resize(member);
    }
    if (file != heading) text += lw::format("\n{}\n", printable(heading = file));
    const bool showsValue = change.kind == Change::Kind::Add &&
                            !change.path.ends_with(change.after) &&
                            change.after.find('\n') == std::string::npos;
    text +=
        lw::format("  {}{}\n", describe(change), showsValue ? " = " + printable(change.after) : "");
  }
  return text;
}

int assembleMods(const Run& run, std::vector<std::string> mods) {
  const Options& options = run.options;
  const Assembly assembly =
      api::assemble(run.session, {std::move(mods),
                                  options.output,
                                  {{}, options.prefer},
                                  options.onto,
                                  options.allCopies,
                                  options.options,
                                  options.force ? Checking::Lenient : Checking::Strict});
  if (!options.json) return printOutcome(assembly.outcome, assembly.mods);
  printJson(api::toJson(assembly));
  return assembly.outcome.succeeded() ? 0 : 1;
}

[[noreturn]] void watch(const Run& run) {
  constexpr int kPause = 250;
  Host& disk = run.session.project.vfs().host();
  const std::string mod = disk.resolve(run.options.input);
  const std::string output = disk.resolve(run.options.output);
  if (disk.kindOf(mod) != Host::Kind::Folder) throw UsageError("--watch needs a folder to watch");
  run.session.project.requireGame();
  for (std::optional<uint64_t> built;; pause(kPause)) {
    const uint64_t now = fingerprintOf(mod, output);
    if (now == built) continue;
    built = now;
    int status = 1;
    Problems problems;
    collect(problems, mod, [&] { status = assembleMods(run, {run.options.input}); });
    printProblems(problems);
    print(lw::format("{} {}; watching for changes, until Ctrl+C\n",
                     status == 0 ? "built" : "did not change", printable(run.options.output)));
  }
}

}  // namespace

int runDiffMod(const Run& run) {
  mountFirstOperand(run);
  const ModComparison comparison =
      api::compareMod(run.session, {run.options.operands.front(), run.options.output});
  if (run.options.json) {
    printJson(api::toJson(comparison));
    return 0;
  }
  printProblems(comparison.warnings);
  if (!run.options.output.empty() || comparison.files.empty()) return 0;
  print(summarise(comparison) + listValues(comparison.changes));
  return 0;
}

int runMergeMods(const Run& run) {
  mountFirstOperand(run);
  return assembleMods(run, run.options.operands);
}

int runBuild(const Run& run) {
  if (run.options.watch) watch(run);
  return assembleMods(run, {run.options.input});
}

int runSizes(const Run& run) {
  const Options& options = run.options;
  const SizeUpdate update =
      api::raiseSizes(run.session, {options.input, options.operands.front(), options.output});
  if (options.json) {
    run.report(toText(api::toJson(update), 2) + "\n");
    return 0;
  }
  printProblems(update.warnings());
  std::string text;
  for (const SizeUpdate::Entry& entry : update.entries()) {
    if (!entry.raised) continue;
    text += entry.before ? lw::format("raised   {}: {} -> {}\n", printable(entry.name),
                                      *entry.before, entry.needed)
                         : lw::format("added    {}: {}\n", printable(entry.name), entry.needed);
  }
  for (const SizeUpdate::Removed& entry : update.removed())
    text += lw::format("removed  {}: no formula is known, so the game will size it\n",
                       printable(entry.name));
  for (const auto& [path, reason] : update.skipped())
    text += lw::format("skipped  {}: {}\n", printable(path), printable(reason));
  run.report(text);
  return 0;
}

}  // namespace lw::cli
