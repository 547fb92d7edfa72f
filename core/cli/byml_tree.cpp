// xlink -i FOLDER -o TREE, and xlink -i TREE --base FOLDER -o CHANGED

#include "workspace/byml_tree.h"

#include <algorithm>

#include "cli/byml_commands.h"
#include "cli/files.h"

namespace lw::cli {
namespace {

void checkOptions(const Options& options) {
  const bool unnamed = options.output.empty() || options.output == "-";
  if (isFolder(options.input)) {
    if (unnamed) throw UsageError("the input is a folder, so give an output with -o");
  } else if (unnamed || saveKindOf(options.output) != SaveKind::Original) {
    throw InvalidFile(options.input, Error("this archive holds no XLink database; name a member "
                                           "after //, or give a folder to unpack it into with -o"));
  }
  if (!options.users.empty()) throw UsageError("--user is for one XLink database");
}

Content treeContentAt(Session& session, const std::string& path) {
  const InputFile file = peekInput(path, kContentSample);
  return session.withDictionaries(
      path, [&] { return treeContentOf(file.bytes, session.workspace().dictionaries()); });
}

Unpacked unpack(Session& session, const std::string& path) {
  const InputFile file = readInput(path);
  Unpacked unpacked =
      session.withDictionaries(path, [&] { return unpackToTree(session.workspace(), file); });
  printProblems(unpacked.warnings);
  return unpacked;
}

void unpackArchive(Session& session) {
  const Options& options = session.options();
  for (const Unpacked::File& file : unpack(session, options.input).files) {
    if (file.path.empty())
      throw InvalidFile(options.input, Error("this archive cannot be unpacked"));
    writeFile(inFolder(options.output, file.path.substr(1)), file.bytes);
  }
}

void unpackFolder(Session& session) {
  const Options& options = session.options();
  const std::vector<std::string> paths = listFiles(options.input);
  if (std::ranges::all_of(paths, [&](const std::string& path) {
        return treeContentAt(session, inFolder(options.input, path)) == Content::Other;
      })) {
    throw InvalidFile(options.input,
                      Error("this folder has no BYML file, XLink database or archive to unpack; to "
                            "build from a tree of YAML, give the original with --base"));
  }
  // Sorted, a file comes before the text that lies beside it.
  for (const std::string& path : paths) {
    const std::string from = inFolder(options.input, path);
    const std::string to = inFolder(options.output, path);
    if (isFile(to)) {
      printProblems({{Severity::Warning, from,
                      "this is left out, since the tree has a text of "
                      "that name, made from the file beside it"}});
    } else if (treeContentAt(session, from) == Content::Other) {
      copyFile(from, to);
    } else {
      for (const Unpacked::File& file : unpack(session, from).files)
        writeFile(to + file.path, file.bytes);
    }
  }
}

class TreeBuild {
 public:
  explicit TreeBuild(Session& session) : session_(&session), options_(&session.options()) {}

  void addArchive() {
    std::vector<std::string> parts = listFiles(options_->input);
    if (parts.empty()) throw InvalidFile(options_->input, Error("this folder is empty"));
    for (std::string& part : parts) part.insert(0, "/");
    std::string folder = options_->input;
    while (folder.ends_with('/')) folder.pop_back();
    const InputFile original = readInput(options_->base);
    outputs_.emplace_back(options_->output, rebuild(folder, parts, &original, options_->base));
  }

  void addFolder() {
    const Originals originals{
        [&](const std::string& path) -> std::optional<Content> {
          const std::string at = inFolder(options_->base, path);
          if (!isFile(at)) return std::nullopt;
          // Every path in an archive's folder asks about that archive.
          if (at != lastAsked_.first) lastAsked_ = {at, treeContentAt(*session_, at)};
          return lastAsked_.second;
        },
        [&](const std::string& path) { return isFolder(inFolder(options_->base, path)); }};
    for (const auto& [path, parts] : groupByFile(listFiles(options_->input), originals)) {
      try {
        addIfChanged(path, parts);
      } catch (const InvalidFile& invalid) {
        append(problems_, invalid.problems);
      }
    }
  }

  // All or nothing.
  void write() {
    if (countErrors(problems_) > 0) throw InvalidFile(std::move(problems_));
    printProblems(problems_);
    for (const auto& [path, bytes] : outputs_) writeFile(path, bytes);
    for (const auto& [from, to] : copies_) copyFile(from, to);
  }

 private:
  Bytes rebuild(const std::string& path, std::span<const std::string> parts,
                const InputFile* original, const std::string& neededBy) {
    const TreeSource source{[](const std::string& at) { return readInput(at).bytes; },
                            options_->game, options_->platform, !options_->noDictionary};
    Rebuilt rebuilt = session_->withDictionaries(neededBy, [&] {
      return rebuildFromTree(session_->workspace(), source, path, parts, original);
    });
    append(problems_, std::move(rebuilt.warnings));
    return std::move(rebuilt.bytes);
  }

  void addIfChanged(const std::string& path, std::span<const std::string> parts) {
    const std::string from = inFolder(options_->input, path);
    const std::string base = inFolder(options_->base, path);
    const std::string to = inFolder(options_->output, path);
    const std::optional<InputFile> original =
        isFile(base) ? std::optional(readInput(base)) : std::nullopt;
    Bytes bytes = rebuild(from, parts, original ? &*original : nullptr, base);
    if (!original || bytes != original->bytes) {
      // A mod's models and textures need not wait in memory.
      if (parts[0].empty()) copies_.emplace_back(from, to);
      if (!parts[0].empty()) outputs_.emplace_back(to, std::move(bytes));
    } else if (isFile(to) && readInput(to).bytes != bytes) {
      problems_.push_back({Severity::Warning, to,
                           "the tree no longer changes this file; delete it if it is from an "
                           "earlier build"});
    }
  }

  Session* session_;
  const Options* options_;
  std::pair<std::string, Content> lastAsked_;
  std::vector<std::pair<std::string, Bytes>> outputs_;
  std::vector<std::pair<std::string, std::string>> copies_;
  Problems problems_;
};

}  // namespace

int unpackTree(Session& session) {
  const Options& options = session.options();
  checkOptions(options);
  // It would overwrite edits, and what was left over would be taken for added members.
  if (isFolder(options.output) && !listFiles(options.output).empty()) {
    throw InvalidFile(options.output, Error("this folder is not empty; unpack into a new one"));
  }
  (isFolder(options.input) ? unpackFolder : unpackArchive)(session);
  return 0;
}

int rebuildTree(Session& session) {
  const Options& options = session.options();
  checkOptions(options);
  if (!isFolder(options.input)) throw UsageError("unpacking an archive takes no --base");
  TreeBuild build(session);
  if (isFolder(options.base)) {
    build.addFolder();
  } else {
    build.addArchive();
  }
  build.write();
  return 0;
}

}  // namespace lw::cli
