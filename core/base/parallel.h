#pragma once

#include <cstddef>
#include <functional>

namespace lw {

// The number of cores, or 1 in WebAssembly.
size_t workerCount();

// Calls `work` for each index below `count`, with the number of the worker that does so. If any
// throws, that of the lowest index is thrown again, and later ones may not have run.
void forEachInParallel(size_t count, const std::function<void(size_t index, size_t worker)>& work);

}  // namespace lw
