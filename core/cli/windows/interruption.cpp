#include "cli/interruption.h"

#include <atomic>
#include <mutex>

#include "cli/windows/win32.h"

namespace lw::cli {
namespace {

// NOLINTBEGIN(*-avoid-non-const-global-variables): a handler is given nothing else
std::atomic<void (*)()> lastAct = nullptr;
std::recursive_mutex gate;
// NOLINTEND(*-avoid-non-const-global-variables)

// For Ctrl+C, Ctrl+Break and the closing of the window. It has a thread of its own, and the others
// run on until they come to the gate.
BOOL WINAPI onConsoleEvent(DWORD /*event*/) {
  gate.lock();
  // A folder that one of them is looking at goes only afterwards, and keeps those around it.
  constexpr DWORD kTimeToReachGate = 100;
  Sleep(kTimeToReachGate);
  win32::abandonNewFiles();
  lastAct.load()();
  return TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
}

}  // namespace

void onInterruption(void (*cleanUp)()) {
  if (lastAct.exchange(cleanUp) == nullptr) SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

Uninterrupted::Uninterrupted() { gate.lock(); }

Uninterrupted::~Uninterrupted() { gate.unlock(); }

}  // namespace lw::cli
