// Stands in for the block compressors that wasm.cmake leaves out.

#include "compress/zstd_compress_internal.h"

size_t unusedBlockCompressor(ZSTD_MatchState_t* state, SeqStore_t* sequences, U32 repeats[],
                             const void* source, size_t size) {
  __builtin_trap();
}
