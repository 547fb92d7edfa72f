#pragma once

// Ctrl+C and its like; posix/ and windows/ have it. In Node it is wasm/node/xlink.ts that answers.

namespace lw::cli {

// `cleanUp` is called as a signal handler is, and then the process ends.
void onInterruption(void (*cleanUp)());

// While one lives, an interruption waits.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

}  // namespace lw::cli
