#pragma once

// Temporary files and new folders, which must not outlast a failure or Ctrl+C. In Node it is
// wasm/node/xlink.ts that answers Ctrl+C.

#include <string>

namespace lw::cli {

// One at a time is in use.
class Leftovers {
 public:
  Leftovers();
  ~Leftovers();
  Leftovers(const Leftovers&) = delete;
  Leftovers& operator=(const Leftovers&) = delete;

  static std::string add(std::string path);

  // They have all taken their places.
  static void keep();
};

// While one lives, Ctrl+C waits.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

}  // namespace lw::cli
