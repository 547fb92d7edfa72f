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
target_link_options(core PRIVATE -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm --emit-tsd=core.d.mts)

# The command, for Node: xlink.mjs and xlink.wasm, which wasm/node/xlink.ts starts.
add_executable(xlink EXCLUDE_FROM_ALL)
lw_add_sources(xlink core/cli)
target_link_libraries(xlink PRIVATE lw_workspace)
target_link_options(xlink PRIVATE -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0 -sEXIT_RUNTIME
  -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS)

set_target_properties(core xlink PROPERTIES SUFFIX .mjs)

target_compile_definitions(lw_base PRIVATE FMT_OPTIMIZE_SIZE=1)

target_compile_definitions(zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
  # Only lower levels than ours use these.
  ZSTD_EXCLUDE_DFAST_BLOCK_COMPRESSOR ZSTD_EXCLUDE_GREEDY_BLOCK_COMPRESSOR
  ZSTD_EXCLUDE_LAZY_BLOCK_COMPRESSOR)
set_source_files_properties("${zstd_dir}/compress/zstd_compress.c"
  PROPERTIES COMPILE_OPTIONS "-include${PROJECT_SOURCE_DIR}/cmake/zstd_unused.h")

if(NOT LINKWRIGHT_QUICK)
  # A visitor downloads all of the site's module, and only compressing gains much from more room.
  get_property(small GLOBAL PROPERTY lw_libraries)
  foreach(target IN ITEMS core ${small})
    target_compile_options(${target} PRIVATE -Oz)
  endforeach()
  target_compile_options(lw_archive PRIVATE -Os)
  target_compile_options(zstd PRIVATE -Os)
  # Functions that stay beside their neighbours in the source compress better.
  target_link_options(core PRIVATE -Oz -sBINARYEN_EXTRA_PASSES=--reorder-functions-by-name)

  # The command is downloaded once, so it has fast copies of the busiest folders. The linker takes
  # those, and passes over the small ones.
  add_library(fast_base OBJECT EXCLUDE_FROM_ALL)
  lw_add_sources(fast_base core/base)
  target_link_libraries(fast_base PRIVATE lw_base)
  target_compile_definitions(fast_base PRIVATE $<TARGET_PROPERTY:lw_base,COMPILE_DEFINITIONS>)
  target_link_libraries(xlink PRIVATE fast_base)
  lw_add_sources(xlink core/xlink/binary core/xlink/text)
endif()
