# Cross-compiles for 64-bit Windows: the Clang of every other build, with the headers and the
# libraries of MinGW-w64 that `scripts/setup windows` installs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.tools/windows" mingw)
set(triple x86_64-w64-mingw32)
set(system "${mingw}/${triple}/sysroot/usr")

set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_C_COMPILER_TARGET ${triple})
set(CMAKE_CXX_COMPILER_TARGET ${triple})
set(CMAKE_RC_COMPILER "${mingw}/bin/${triple}-windres")
set(CMAKE_SYSROOT "${mingw}")

# The default configuration names Linux's folders. This C++ library emulates thread-local storage.
set(CMAKE_C_FLAGS_INIT "--no-default-config -femulated-tls -idirafter \"${system}/include\"")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread -B \"${system}/lib\" -L \"${system}/lib\"")
