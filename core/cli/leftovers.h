#pragma once

// Temporary files and new folders, which must not outlast a failure or Ctrl+C.

#include <string>

namespace lw::cli {

// One at a time is in use.
class Leftovers {
 public:
  Leftovers();
  ~Leftovers();
  Leftovers(const Leftovers&) = delete;
  Leftovers& operator=(const Leftovers&) = delete;

  // The same Uninterrupted must cover this and the making of the file.
  static void add(std::string path);

  // They have all taken their places.
  static void keep();
};

}  // namespace lw::cli
