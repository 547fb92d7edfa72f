#include "cli/heap.h"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>

#include <limits>

#include "base/bytes.h"
#endif

namespace lw::cli {

// A freed block stays at the top of the heap, with its advice, for all later blocks to come from.
// It takes no memory until it is used.
void preferLargePages() {
#ifdef __GLIBC__
  constexpr size_t kReserve = size_t{1} << 30U;
  constexpr size_t kLargePage = size_t{2} << 20U;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
  auto* block = static_cast<char*>(std::malloc(kReserve));
  if (block == nullptr) return;
  const auto address = reinterpret_cast<uintptr_t>(block);
  madvise(block + (roundUp(address, kLargePage) - address), kReserve - kLargePage, MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace lw::cli
