# Third-party code, all of it put in .tools by scripts/setup.
file(REAL_PATH "${PROJECT_SOURCE_DIR}/.tools" tools)
if(NOT EXISTS "${tools}/env" OR NOT EXISTS "${tools}/zstd" OR NOT EXISTS "${tools}/miniz")
  message(FATAL_ERROR "The tools are not installed yet: run scripts/setup")
endif()
list(APPEND CMAKE_PREFIX_PATH "${tools}/env")

# The environment's include folder also holds native headers, which Emscripten must not see.
set(portable_headers "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${portable_headers}")
foreach(library ankerl CLI fast_float fmt nlohmann)
  file(CREATE_LINK "${tools}/env/include/${library}" "${portable_headers}/${library}" SYMBOLIC)
endforeach()
add_library(header_libraries INTERFACE)
target_include_directories(header_libraries SYSTEM INTERFACE "${portable_headers}")

# Built from source for both targets, so that they compress to the same bytes.
set(zstd_dir "${tools}/zstd/lib")
file(GLOB zstd_sources "${zstd_dir}/common/*.c" "${zstd_dir}/compress/*.c" "${zstd_dir}/decompress/*.c")
add_library(zstd STATIC ${zstd_sources})
target_include_directories(zstd PUBLIC "${zstd_dir}")
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_TRACE=0)

add_library(miniz STATIC "${tools}/miniz/miniz.c")
target_include_directories(miniz SYSTEM PUBLIC "${tools}/miniz")
# Unaligned loads would pick another match finder on some processors, and so give other bytes.
target_compile_definitions(miniz PUBLIC MINIZ_NO_STDIO MINIZ_NO_ZLIB_COMPATIBLE_NAMES
  MINIZ_USE_UNALIGNED_LOADS_AND_STORES=0)
