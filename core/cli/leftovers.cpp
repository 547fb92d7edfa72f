#include "cli/leftovers.h"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <memory>

namespace lw::cli {
namespace {

// A signal handler may walk this list at any moment.
struct Leftover {
  std::string path;
  Leftover* earlier = nullptr;
};

// NOLINTBEGIN(*-avoid-non-const-global-variables): a signal handler is given nothing else
std::atomic<Leftover*> latest = nullptr;
std::atomic<bool> isWaiting = false;
std::atomic<int> heldSignal = 0;
// NOLINTEND(*-avoid-non-const-global-variables)

void removeAll() {
  for (const Leftover* one = latest; one != nullptr; one = one->earlier)
    std::remove(one->path.c_str());
}

void onSignal(int signal) {
  heldSignal = signal;
  if (isWaiting) return;
  removeAll();  // NOLINT(bugprone-signal-handler): remove is unlink or rmdir
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Leftovers::Leftovers() {
  for (const int signal : {SIGINT, SIGTERM}) {
    if (std::signal(signal, onSignal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

Leftovers::~Leftovers() {
  removeAll();
  keep();
}

std::string Leftovers::add(std::string path) {
  latest = std::make_unique<Leftover>(Leftover{path, latest}).release();
  return path;
}

void Leftovers::keep() {
  for (std::unique_ptr<Leftover> one(latest.exchange(nullptr)); one;) one.reset(one->earlier);
}

Uninterrupted::Uninterrupted() { isWaiting = true; }

Uninterrupted::~Uninterrupted() {
  isWaiting = false;
  if (heldSignal != 0) onSignal(heldSignal);
}

}  // namespace lw::cli
