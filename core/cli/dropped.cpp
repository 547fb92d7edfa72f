#include "cli/dropped.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "cli/terminal.h"
#include "game/names.h"

namespace lw::cli {
namespace {

constexpr std::string_view kEditedFolder = "edited";
constexpr std::string_view kUnpackedEnding = ".unpacked";

bool isFlag(const std::string& word) { return word.starts_with('-'); }

// "a.pack" for "a.pack.txt" and "a.pack.unpacked/", and otherwise "".
std::string madeFrom(std::string_view path) {
  while (path.ends_with('/') || path.ends_with('\\')) path.remove_suffix(1);
  if (hasEnding(path, kUnpackedEnding)) return std::string(path.substr(0, path.rfind('.')));
  return hasTextName(path) ? std::string(withoutTextEnding(path)) : "";
}

// The binary that a text stands for, which need not exist: "a.bslnk" for "a.bslnk.txt", and for
// "a.txt" if that is the only binary of its name. Otherwise "".
std::string binaryNamedBy(Project& project, const std::string& text) {
  const Catalogue& catalogue = project.catalogue();
  std::string stem = madeFrom(text);
  if (stem.empty() || hasTextName(stem)) return "";
  if (catalogue.ofName(stem) != nullptr || project.vfs().isFile(stem)) return stem;
  std::vector<std::string> namesakes;
  for (const auto& [name, isFolder] : project.vfs().list(folderOf(text))) {
    const std::string plain = uncompressedName(name);
    if (!isFolder && catalogue.ofName(name) != nullptr &&
        plain.substr(0, plain.rfind('.')) == fileNameOf(stem)) {
      namesakes.push_back(name);
    }
  }
  if (namesakes.size() > 1) {
    throw InvalidFile(text,
                      Error(lw::format("this could be the text of {}; name it as one of them, "
                                       "with {} added",
                                       joined(namesakes, 3), extensionOf(text))));
  }
  return namesakes.empty() ? "" : inFolder(folderOf(text), namesakes.front());
}

bool isPlainArchive(Project& project, const std::string& path) {
  if (!project.vfs().isFile(path) || !archive::isArchive(project.vfs().peek(path))) return false;
  const File file = project.read({path});
  return inFile(path, [&] { return project.databasesIn(file.bare); }).empty();
}

void chooseOutput(Project& project, Options& options) {
  const std::string& input = options.input;
  if (!project.vfs().isFile(input) && !project.vfs().isFolder(input)) return;
  if (isPlainArchive(project, input)) {
    options.output = lw::format("{}{}/", input, kUnpackedEnding);
    return;
  }
  options.output = binaryNamedBy(project, input);
  if (!project.vfs().isFile(options.output)) return;
  // It may be the user's only copy, or part of a dump.
  const std::string original = options.output;
  if (options.base.empty()) options.base = original;
  options.output = inFolder(inFolder(folderOf(original), kEditedFolder), fileNameOf(original));
}

}  // namespace

std::vector<std::vector<std::string>> conversionsOfDropped(std::vector<std::string> arguments) {
  // No command has any of these in its name.
  if (arguments.empty() || isFlag(arguments[0]) ||
      arguments[0].find_first_of("./\\") == std::string::npos) {
    return {};
  }
  if (std::ranges::any_of(arguments, isFlag)) {
    arguments.insert(arguments.begin(), "-i");
    return {std::move(arguments)};
  }
  // A binary that comes with its text would be printed over the edits.
  std::set<std::string> originals;
  for (const std::string& path : arguments) originals.insert(madeFrom(path));
  std::vector<std::vector<std::string>> conversions;
  for (const std::string& path : arguments) {
    if (!originals.contains(path)) conversions.push_back({"-i", path});
  }
  return conversions;
}

int runDropped(const Run& run) {
  Options options = run.options;
  if (!options.output.empty() || !options.users.empty() ||
      options.outputType != Output::Form::AsNamed) {
    return runConvert(run);
  }
  chooseOutput(run.session.project, options);
  const int status = runConvert({options, run.session});
  Vfs& vfs = run.session.project.vfs();
  if (vfs.isFile(options.output) || vfs.isFolder(options.output))
    print(lw::format("wrote {}\n", printable(options.output)));
  return status;
}

}  // namespace lw::cli
