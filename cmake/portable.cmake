# cmake -DPROGRAM=FILE -P portable.cmake makes a copy of the Linux command fit for other computers,
# and fails if it needs more of them than docs/install.md says.
cmake_minimum_required(VERSION 3.25)
set(oldest_glibc 2.34)

# Our compiler has every program look for libraries in .tools.
file(RPATH_REMOVE FILE "${PROGRAM}")

execute_process(COMMAND llvm-objdump --private-headers "${PROGRAM}" OUTPUT_VARIABLE headers
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "NEEDED +[^\n]+" libraries "${headers}")
list(FILTER libraries EXCLUDE REGEX " (libc|libm|ld-linux-x86-64)\\.so")
string(REGEX MATCHALL "GLIBC_[0-9.]+" versions "${headers}")
list(SORT versions COMPARE NATURAL)
list(POP_BACK versions newest)
string(REPLACE "GLIBC_" "" newest "${newest}")
if(libraries OR newest VERSION_GREATER oldest_glibc)
  message(FATAL_ERROR "${PROGRAM} needs more than glibc ${oldest_glibc}: glibc ${newest} ${libraries}")
endif()
