#include "cli/heap.h"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>

#include <limits>

#include "base/bytes.h"
#include "base/parallel.h"
#endif

namespace lw::cli {
namespace {

[[maybe_unused]] constexpr size_t kLargePage = size_t{2} << 20U;

}  // namespace

// A freed block stays at the top of the heap, with its advice, for all later blocks to come from.
// It takes no memory until it is used.
void preferLargePages() {
#ifdef __GLIBC__
  constexpr size_t kReserve = size_t{1} << 30U;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
  auto* block = static_cast<char*>(std::malloc(kReserve));
  if (block == nullptr) return;
  const auto address = reinterpret_cast<uintptr_t>(block);
  madvise(block + (roundUp(address, kLargePage) - address), kReserve - kLargePage, MADV_HUGEPAGE);
  std::free(block);
#endif
}

std::future<void> takeInAhead([[maybe_unused]] std::span<char> block) {
#ifdef __GLIBC__
  constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which older headers lack
  if (block.size() >= 8 * kLargePage && workerCount() > 1) {
    const auto address = reinterpret_cast<uintptr_t>(block.data());
    const std::span<char> ahead =
        block.subspan(roundUp(address + kLargePage, kLargePage) - address);
    return std::async(std::launch::async,
                      [ahead] { madvise(ahead.data(), ahead.size(), kPopulateWrite); });
  }
#endif
  return {};
}

}  // namespace lw::cli
