# scripts/build configures this once for each target, with the tools that scripts/setup installs.
cmake_minimum_required(VERSION 3.25)

file(READ package.json package)
string(JSON version GET "${package}" version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package.json)
project(Linkwright VERSION ${version} LANGUAGES C CXX)

option(LINKWRIGHT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LINKWRIGHT_QUICK "Optimise little, so as to build and link quickly" OFF)
set(LINKWRIGHT_BIN_DIR "${PROJECT_BINARY_DIR}" CACHE PATH "Where the xlink command is put")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(LINKWRIGHT_QUICK)
  set(CMAKE_C_FLAGS_RELEASE -O1)
  set(CMAKE_CXX_FLAGS_RELEASE -O1)
  # A compiler cache cannot share what was built on one.
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

if(EMSCRIPTEN)
  set(code_generation -msimd128 -fwasm-exceptions)
  if(NOT LINKWRIGHT_QUICK)
    list(APPEND code_generation -flto)
  endif()
elseif(LINKWRIGHT_SANITIZE)
  set(code_generation -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
add_compile_options(${code_generation})
add_link_options(${code_generation})

include(cmake/dependencies.cmake)

# Gives `target` every source file under the folders that follow it.
function(lw_add_sources target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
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

lw_add_library(base PUBLIC header_libraries)
lw_add_library(archive PUBLIC lw_base PRIVATE zstd)
lw_add_library(xlink PUBLIC lw_base)
lw_add_library(byml PUBLIC lw_base)
lw_add_library(param PUBLIC lw_byml)
lw_add_library(workspace PUBLIC lw_archive lw_xlink lw_param)
target_compile_definitions(lw_workspace PRIVATE LINKWRIGHT_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
else()
  include(cmake/native.cmake)
  include(cmake/install.cmake)
endif()
