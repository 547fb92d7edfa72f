# The WebAssembly module: core.mjs, core.wasm and core.d.mts.
add_executable(core)
lw_add_sources(core wasm/bindings)
target_link_libraries(core PRIVATE lw_workspace embind)
set_target_properties(core PROPERTIES SUFFIX .mjs)
target_link_options(core PRIVATE
  -sMODULARIZE
  -sEXPORT_ES6
  -sENVIRONMENT=web,worker,node
  -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=4GB
  -sSTACK_SIZE=1MB
  -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0
  # Emscripten expects a newer binaryen than the one that scripts/setup can get.
  -Wno-version-check
  --emit-tsd=core.d.mts)
