#include "cli/interruption.h"

#include <atomic>
#include <csignal>

namespace lw::cli {
namespace {

// NOLINTBEGIN(*-avoid-non-const-global-variables): a signal handler is given nothing else
std::atomic<void (*)()> lastAct = nullptr;
std::atomic<int> holders = 0;
std::atomic<int> heldSignal = 0;
// NOLINTEND(*-avoid-non-const-global-variables)

void onSignal(int signal) {
  heldSignal = signal;
  if (holders > 0) return;
  lastAct.load()();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void onInterruption(void (*cleanUp)()) {
  lastAct = cleanUp;
  for (const int signal : {SIGINT, SIGTERM}) {
    if (std::signal(signal, onSignal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

Uninterrupted::Uninterrupted() { ++holders; }

Uninterrupted::~Uninterrupted() {
  if (--holders == 0 && heldSignal != 0) onSignal(heldSignal);
}

}  // namespace lw::cli
