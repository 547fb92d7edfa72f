# The xlink command and the unit tests.
find_package(CLI11 REQUIRED)
find_package(Catch2 3 REQUIRED)
# Only to test our own YAML reader and writer against.
find_library(libyaml NAMES libyaml.a yaml REQUIRED)

add_executable(xlink)
lw_add_sources(xlink core/cli)
target_link_libraries(xlink PRIVATE lw_workspace CLI11::CLI11)
set_target_properties(xlink PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${LINKWRIGHT_BIN_DIR}")
if(NOT APPLE AND NOT LINKWRIGHT_SANITIZE)
  # Otherwise the command would load these from .tools, and could not be copied elsewhere.
  target_link_options(xlink PRIVATE -static-libstdc++ -static-libgcc)
endif()

add_executable(core_tests)
lw_add_sources(core_tests tests/base tests/archive tests/xlink tests/byml tests/param tests/workspace
  tests/support)
target_include_directories(core_tests PRIVATE tests)
set_source_files_properties(tests/support/shared_files.cpp PROPERTIES
  COMPILE_DEFINITIONS LINKWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test bodies fully costs more time than it saves.
target_compile_options(core_tests PRIVATE -O1)
target_precompile_headers(core_tests PRIVATE
  <catch2/catch_test_macros.hpp>
  <catch2/generators/catch_generators.hpp>
  <catch2/matchers/catch_matchers_string.hpp>)
target_link_libraries(core_tests PRIVATE lw_workspace Catch2::Catch2WithMain "${libyaml}")
