# The unit tests, and the fuzzer.
find_package(Catch2 3 REQUIRED)
# Only to test our own YAML reader and writer against.
find_library(libyaml NAMES libyaml.a yaml REQUIRED)

add_library(test_support STATIC EXCLUDE_FROM_ALL)
lw_add_sources(test_support tests/support tests/fuzz/targets)
target_include_directories(test_support PUBLIC tests)
target_compile_definitions(test_support PUBLIC LINKWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test bodies fully costs more time than it saves.
target_compile_options(test_support PUBLIC -O1)
target_link_libraries(test_support PUBLIC lw_api Catch2::Catch2)

add_executable(core_tests EXCLUDE_FROM_ALL)
file(GLOB tests RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS tests/*/*_test.cpp)
list(TRANSFORM tests REPLACE "/[^/]+$" "")
list(REMOVE_DUPLICATES tests)
lw_add_sources(core_tests ${tests} tests/fuzz/replay)
target_link_libraries(core_tests PRIVATE test_support Catch2::Catch2WithMain "${libyaml}")

# It is linted with the native build, though only the sanitizers' build can link it.
add_library(fuzz_driver OBJECT EXCLUDE_FROM_ALL)
lw_add_sources(fuzz_driver tests/fuzz/driver)
target_link_libraries(fuzz_driver PUBLIC test_support)

if(LINKWRIGHT_SANITIZE)
  # zstd is not ours to test, and would be slow to build and to run.
  target_compile_options(zstd PRIVATE -fno-sanitize=all -O1)
  # miniz reads zips from strangers, so its addresses are checked. It adds offsets to null pointers.
  target_compile_options(miniz PRIVATE -fno-sanitize=undefined)
  # The tests' own code is checked for bad addresses only, which builds much sooner.
  target_compile_options(test_support PUBLIC -fno-sanitize=undefined)
  get_property(parts GLOBAL PROPERTY lw_libraries)
  foreach(part IN LISTS parts)
    target_compile_options(${part} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  add_executable(fuzzer EXCLUDE_FROM_ALL)
  target_link_libraries(fuzzer PRIVATE fuzz_driver)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
