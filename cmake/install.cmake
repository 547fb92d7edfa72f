# What `cmake --install` puts in place: the command, and the library as Linkwright::linkwright.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# One archive holds everything, so that those who link it need none of our dependencies.
add_library(linkwright STATIC $<TARGET_OBJECTS:zstd> $<TARGET_OBJECTS:miniz>)
lw_add_sources(linkwright core/library)
get_property(parts GLOBAL PROPERTY lw_libraries)
foreach(part IN LISTS parts)
  target_sources(linkwright PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
target_link_libraries(linkwright PRIVATE $<BUILD_INTERFACE:lw_api>)
target_include_directories(linkwright INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(linkwright INTERFACE cxx_std_17)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Linkwright")
install(TARGETS xlink)
install(TARGETS linkwright EXPORT Linkwright)
install(DIRECTORY core/library/include/ TYPE INCLUDE)
install(EXPORT Linkwright NAMESPACE Linkwright:: FILE LinkwrightConfig.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(LinkwrightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/LinkwrightConfigVersion.cmake" DESTINATION "${package_dir}")
install(FILES LICENSE TYPE DOC)
