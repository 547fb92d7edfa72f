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

  // Wraps `content` and writes it to `path`.
  void writeBinary(const std::string& path, std::span<const archive::Layer> layers, Bytes content);

 private:
  void findDictionary(const std::string& neededBy, const archive::MissingDictionary& missing,
                      std::string_view advice);

  const Options* options_;
  Workspace workspace_;
};

void printProblems(const Problems& problems);

// Each returns the exit status.
int runConvert(Session& session);
int runInfo(Session& session);
int runCheck(Session& session);

}  // namespace lw::cli
