add_link_options(
  -sMODULARIZE
  -sEXPORT_ES6
  -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=4GB
  -sSTACK_SIZE=1MB
  -sDYNAMIC_EXECUTION=0
  # Emscripten expects a newer binaryen than the one that scripts/setup can get.
  -Wno-version-check)

# The module of the site and of the TypeScript API: core.mjs, core.wasm and core.d.mts.
add_executable(core)
lw_add_sources(core wasm/bindings)
target_link_libraries(core PRIVATE lw_workspace embind)
target_link_options(core PRIVATE -sENVIRONMENT=web,worker,node -sFILESYSTEM=0 --emit-tsd=core.d.mts)

# The command, for Node: xlink.mjs and xlink.wasm, which wasm/node/xlink.ts starts.
add_executable(xlink EXCLUDE_FROM_ALL)
lw_add_sources(xlink core/cli)
target_link_libraries(xlink PRIVATE lw_workspace)
target_link_options(xlink PRIVATE -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0 -sEXIT_RUNTIME
  -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS)

set_target_properties(core xlink PROPERTIES SUFFIX .mjs)

target_compile_definitions(zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
  # Only lower levels than ours use these.
  ZSTD_EXCLUDE_DFAST_BLOCK_COMPRESSOR ZSTD_EXCLUDE_GREEDY_BLOCK_COMPRESSOR
  ZSTD_EXCLUDE_LAZY_BLOCK_COMPRESSOR)

# zstd has no switch for the rest: those of the lowest levels, and those for prepared dictionaries.
set(unused fast fast_extDict fast_dictMatchState btlazy2_dictMatchState btopt_dictMatchState
  btultra_dictMatchState lazy2_dictMatchState lazy2_dictMatchState_row lazy2_dedicatedDictSearch
  lazy2_dedicatedDictSearch_row)
list(TRANSFORM unused REPLACE ".+" "ZSTD_compressBlock_\\0=unusedBlockCompressor")
set_source_files_properties("${zstd_dir}/compress/zstd_compress.c"
  PROPERTIES COMPILE_DEFINITIONS "${unused}")
target_sources(zstd PRIVATE cmake/zstd_unused.c)

if(NOT LINKWRIGHT_QUICK)
  target_compile_options(zstd PRIVATE -Os)
  target_link_options(core PRIVATE -Oz)
endif()
