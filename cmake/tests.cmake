# The unit tests.
find_package(Catch2 3 REQUIRED)
# Only to test our own YAML reader and writer against.
find_library(libyaml NAMES libyaml.a yaml REQUIRED)

add_executable(core_tests)
lw_add_sources(core_tests tests/base tests/archive tests/xlink tests/byml tests/param tests/workspace
  tests/support)
target_include_directories(core_tests PRIVATE tests)
target_compile_definitions(core_tests PRIVATE LINKWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test bodies fully costs more time than it saves.
target_compile_options(core_tests PRIVATE -O1)
target_link_libraries(core_tests PRIVATE lw_workspace Catch2::Catch2WithMain "${libyaml}")
