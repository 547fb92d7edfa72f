# How folders of source files become targets.

# Most of a file's compile time goes on the standard headers, so each folder is compiled, and
# linted, as one file that includes the rest. Names must therefore be unique within a folder.
function(lw_bundle folder result)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(LINKWRIGHT_QUICK)
    set(${result} ${sources} PARENT_SCOPE)
    return()
  endif()
  set(bundle "${PROJECT_BINARY_DIR}/bundles/${folder}/all.cpp")
  get_filename_component(beside "${bundle}" DIRECTORY)
  set(lines "")
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH relative "${beside}" "${source}")
    string(APPEND lines "#include \"${relative}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  file(CONFIGURE OUTPUT "${bundle}" CONTENT "${lines}")
  set(${result} "${bundle}" PARENT_SCOPE)
endfunction()

# Gives `target` every source file under the folders that follow it. Of a folder named posix and one
# named windows, it gets one.
function(lw_add_sources target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE folders RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${patterns})
  list(TRANSFORM folders REPLACE "/[^/]+$" "")
  list(REMOVE_DUPLICATES folders)
  if(WIN32)
    list(FILTER folders EXCLUDE REGEX "/posix$")
  else()
    list(FILTER folders EXCLUDE REGEX "/windows$")
  endif()
  foreach(folder IN LISTS folders)
    lw_bundle(${folder} sources)
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  target_compile_options(${target} PRIVATE -Wall -Wextra $<$<CXX_COMPILER_ID:Clang>:-Wshadow> -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers)
endfunction()

# The library lw_FOLDER, from core/FOLDER. What follows the folder is what it is built on.
function(lw_add_library folder)
  add_library(lw_${folder} STATIC)
  lw_add_sources(lw_${folder} core/${folder})
  target_include_directories(lw_${folder} PUBLIC core)
  target_link_libraries(lw_${folder} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY lw_libraries lw_${folder})
endfunction()
