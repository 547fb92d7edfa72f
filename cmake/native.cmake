# The xlink command.
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_executable(xlink)
lw_add_sources(xlink core/cli)
target_link_libraries(xlink PRIVATE lw_api CLI11::CLI11 Threads::Threads)
set_target_properties(xlink PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${LINKWRIGHT_BIN_DIR}")
if(NOT APPLE AND NOT LINKWRIGHT_SANITIZE)
  # Otherwise the command would load these from .tools, and could not be copied elsewhere.
  target_link_options(xlink PRIVATE -static-libstdc++ -static-libgcc)
endif()
