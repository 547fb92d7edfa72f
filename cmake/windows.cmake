# xlink.exe, which needs no DLL but those of Windows 10. See windows-toolchain.cmake.
enable_language(RC)

set(manifest "${PROJECT_SOURCE_DIR}/core/cli/windows/xlink.manifest")
configure_file(core/cli/windows/xlink.rc.in xlink.rc @ONLY)
set_source_files_properties("${PROJECT_BINARY_DIR}/xlink.rc" PROPERTIES OBJECT_DEPENDS "${manifest}")

add_executable(xlink "${PROJECT_BINARY_DIR}/xlink.rc")
lw_add_sources(xlink core/cli)
target_compile_definitions(xlink PRIVATE _FILE_OFFSET_BITS=64 NOMINMAX WIN32_LEAN_AND_MEAN)
target_link_libraries(xlink PRIVATE lw_api)
# The limits on nesting count on the 8 MiB of stack that Linux gives.
target_link_options(xlink PRIVATE -s LINKER:--stack,8388608 LINKER:--gc-sections LINKER:--no-insert-timestamp)
set_target_properties(xlink PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${LINKWRIGHT_BIN_DIR}")
