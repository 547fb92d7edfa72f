// Included before zstd_compress.c, so that the WebAssembly leaves out what our level never calls
// and zstd has no switch for.

#include "compress/zstd_compress_internal.h"
#include "compress/zstd_compress_superblock.h"
#include "compress/zstd_fast.h"
#include "compress/zstd_lazy.h"
#include "compress/zstd_ldm.h"
#include "compress/zstd_opt.h"

// The lowest levels
#define ZSTD_compressBlock_fast NULL
#define ZSTD_compressBlock_fast_extDict NULL
#define ZSTD_fillHashTable(...) __builtin_trap()

// Prepared dictionaries
#define ZSTD_compressBlock_fast_dictMatchState NULL
#define ZSTD_compressBlock_lazy2_dictMatchState NULL
#define ZSTD_compressBlock_lazy2_dictMatchState_row NULL
#define ZSTD_compressBlock_lazy2_dedicatedDictSearch NULL
#define ZSTD_compressBlock_lazy2_dedicatedDictSearch_row NULL
#define ZSTD_compressBlock_btlazy2_dictMatchState NULL
#define ZSTD_compressBlock_btopt_dictMatchState NULL
#define ZSTD_compressBlock_btultra_dictMatchState NULL
#define ZSTD_dedicatedDictSearch_lazy_loadDictionary(...) __builtin_trap()

// Long-distance matching and small blocks
#define ZSTD_ldm_blockCompress(...) (__builtin_trap(), 0)
#define ZSTD_ldm_fillHashTable(...) __builtin_trap()
#define ZSTD_ldm_generateSequences(...) (__builtin_trap(), 0)
#define ZSTD_compressSuperBlock(...) (__builtin_trap(), 0)
