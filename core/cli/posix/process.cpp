#include "cli/process.h"

#include <cstdlib>

namespace lw::cli {

std::vector<std::string> argumentsOf(std::span<char*> ofMain) {
  return {ofMain.begin() + 1, ofMain.end()};
}

std::string pathInEnvironment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool hasWindowsPaths() {
  static const bool kInNodeOnWindows = std::getenv("XLINK_WINDOWS_PATHS") != nullptr;
  return kInNodeOnWindows;
}

}  // namespace lw::cli
