#include "cli/leftovers.h"

#include <atomic>
#include <memory>

#include "cli/files.h"
#include "cli/interruption.h"

namespace lw::cli {
namespace {

// A signal handler may walk this list at any moment.
struct Leftover {
  std::string path;
  Leftover* earlier = nullptr;
};

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): a signal handler is given nothing else
std::atomic<Leftover*> latest = nullptr;

void removeAll() {
  for (const Leftover* one = latest; one != nullptr; one = one->earlier) files::remove(one->path);
}

}  // namespace

Leftovers::Leftovers() { onInterruption(removeAll); }

Leftovers::~Leftovers() {
  removeAll();
  keep();
}

void Leftovers::add(std::string path) {
  latest = std::make_unique<Leftover>(Leftover{std::move(path), latest}).release();
}

void Leftovers::keep() {
  const Uninterrupted uninterrupted;
  for (std::unique_ptr<Leftover> one(latest.exchange(nullptr)); one;) one.reset(one->earlier);
}

}  // namespace lw::cli
