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
lw_add_sources(core wasm/bindings wasm/runtime)
target_link_libraries(core PRIVATE lw_api embind)
target_link_options(core PRIVATE -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm --emit-tsd=core.d.mts)

# The command, for Node: xlink.mjs and xlink.wasm, which wasm/node/xlink.ts starts.
add_executable(xlink EXCLUDE_FROM_ALL)
lw_add_sources(xlink core/cli wasm/runtime)
target_link_libraries(xlink PRIVATE lw_api)
target_link_options(xlink PRIVATE -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0 -sEXIT_RUNTIME
  -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS "--js-library=${PROJECT_SOURCE_DIR}/wasm/node/library.js")

set_target_properties(core xlink PROPERTIES SUFFIX .mjs)
