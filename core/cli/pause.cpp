#include "cli/pause.h"

#ifdef __EMSCRIPTEN__
// From wasm/node/library.js. Emscripten's own sleep keeps a core busy.
extern "C" void linkwrightPause(int milliseconds);
#else
#include <chrono>
#include <thread>
#endif

namespace lw::cli {

void pause(int milliseconds) {
#ifdef __EMSCRIPTEN__
  linkwrightPause(milliseconds);
#else
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
#endif
}

}  // namespace lw::cli
