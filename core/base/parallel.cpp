#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace lw {

size_t workerCount() {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  // Each holds a file or two, and a disk can feed only so many.
  constexpr size_t kMost = 16;
  // Asking reads a file of the system's.
  static const size_t kCount = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, kMost);
  return kCount;
#endif
}

void forEachInParallel(size_t count, const std::function<void(size_t, size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::mutex failing;
  std::exception_ptr failure;
  size_t failedAt = count;
  const auto drain = [&](size_t worker) {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index, worker);
      } catch (...) {
        const std::scoped_lock lock(failing);
        if (index < failedAt) failure = std::current_exception();
        failedAt = std::min(index, failedAt);
        next = count;
      }
    }
  };
  std::vector<std::thread> others;
  for (size_t worker = 1; worker < std::min(workerCount(), count); ++worker)
    others.emplace_back(drain, worker);
  drain(0);
  for (std::thread& other : others) other.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace lw
