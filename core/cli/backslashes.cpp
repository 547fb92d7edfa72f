#include "cli/backslashes.h"

#include <algorithm>

#include "cli/commands.h"
#include "cli/process.h"

namespace lw::cli {

void useForwardSlashes(std::string& path) {
  constexpr std::string_view kVerbatim = "//?/";
  constexpr std::string_view kVerbatimShare = "//?/UNC/";
  if (!hasWindowsPaths()) return;
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with(kVerbatimShare)) path.replace(0, kVerbatimShare.size(), "//");
  if (path.starts_with(kVerbatim) && path.find(':') == kVerbatim.size() + 1)
    path.erase(0, kVerbatim.size());
}

void useForwardSlashes(Options& options) {
  for (std::string* path : {&options.input, &options.output, &options.base, &options.names,
                            &options.schema, &options.onto, &options.into}) {
    useForwardSlashes(*path);
  }
  std::vector lists = {&options.dictionaries, &options.romfs, &options.options};
  for (const auto takesFiles : {runDiff, runApply, runMerge, runSizes}) {
    if (options.run == takesFiles) lists.push_back(&options.operands);
  }
  for (std::vector<std::string>* paths : lists) {
    for (std::string& path : *paths) useForwardSlashes(path);
  }
}

}  // namespace lw::cli
