#pragma once

// Each command turns its options into requests, prints the replies, and gives the exit status.

#include "api/requests.h"
#include "cli/options.h"

namespace lw::cli {

struct Run {
  const Options& options;
  api::Session& session;

  // A file with the base, the game and the platform of the command line.
  api::Open openingOf(const std::string& path) const;
  DocumentId open(api::Open request) const;
  void write(DocumentId document) const;

  // Prints what a command did, out of the way of its output if that is standard output too.
  void report(std::string_view text) const;
};

int runConvert(const Run& run);
int runInfo(const Run& run);
int runCheck(const Run& run);
int runFind(const Run& run);
int runGet(const Run& run);
int runPlays(const Run& run);
int runResolve(const Run& run);
int runActor(const Run& run);

int runSet(const Run& run);
int runApply(const Run& run);
int runDiff(const Run& run);
int runMerge(const Run& run);
int runCopy(const Run& run);
int runPort(const Run& run);

int runDiffMod(const Run& run);
int runMergeMods(const Run& run);
int runBuild(const Run& run);
int runClone(const Run& run);
int runRename(const Run& run);
int runSizes(const Run& run);

}  // namespace lw::cli
