#pragma once

#include "vfs/host.h"

namespace lw::cli {

// Hands what `produce` gives to `write`, in large pieces. The system takes about as long to write a
// text as we take to print it, so where there are threads both go on at once.
void writeOverlapped(const Producer& produce, const ByteSink& write);

}  // namespace lw::cli
