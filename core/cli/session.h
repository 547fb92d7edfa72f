#pragma once

#include "cli/options.h"
#include "workspace/loaded_database.h"

namespace lw::cli {

// A workspace, supplied from the file system as the options say.
class Session {
 public:
  explicit Session(const Options& options);

  const Options& options() const { return *options_; }
  Workspace& workspace() { return workspace_; }

  OpenedFile open(const std::string& path);
  std::shared_ptr<BinaryFile> openBinary(const std::string& path);

  // From --base, --game and --platform.
  Target target();

  // Reads a database, which must have no errors. A text goes with `target`; a binary is as it is.
  LoadedDatabase load(OpenedFile file, const Target& target);
  LoadedDatabase load(const std::string& path) { return load(open(path), target()); }

  // Wraps a bare database as `kind` says, with `wrapper`'s layers if it is not null, and writes it.
  // A path into an archive replaces that member.
  void writeBinary(const std::string& path, SaveKind kind, const BinaryFile* wrapper,
                   Bytes content);

  // Writes what `origin` has become to the output. A text stays a text, and keeps its comments,
  // unless the output's name asks for a binary.
  void writeResult(const LoadedDatabase& origin, xlink::Database result);

  // Finds the dictionaries that writing `path` in these layers needs.
  void requireDictionaries(const std::string& path, std::span<const archive::Layer> layers);

  // Calls `read`, and again after each dictionary that it turns out to need has been found.
  template <typename Read>
  auto withDictionaries(const std::string& path, Read read) {
    while (true) {
      try {
        return read();
      } catch (const archive::MissingDictionary& missing) {
        findDictionary(path, missing, "; give it with --dict");
      }
    }
  }

 private:
  void findDictionary(const std::string& neededBy, const archive::MissingDictionary& missing,
                      std::string_view advice);

  const Options* options_;
  Workspace workspace_;
  std::shared_ptr<BinaryFile> base_;
};

// Throws UsageError for a Yaz0 file that would be built for the default game.
void requireGameFor(SaveKind kind, const Target& target);
// Prints what a command did, out of the way of its output if that is standard output too.
void report(const Session& session, std::string_view text);
void printProblems(const Problems& problems);

// Each returns the exit status.
int runConvert(Session& session);
int runInfo(Session& session);
int runCheck(Session& session);
int runFind(Session& session);
int runGet(Session& session);
int runSet(Session& session);
int runDiff(Session& session);
int runApply(Session& session);
int runMerge(Session& session);
int runCopy(Session& session);
int runPort(Session& session);
int runSizes(Session& session);
int runResolve(Session& session);
int runActor(Session& session);
int runPlays(Session& session);

}  // namespace lw::cli
