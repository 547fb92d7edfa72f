# Someone else's project, which knows Linkwright only as installed.
cmake_minimum_required(VERSION 3.25)
project(Consumer CXX)

find_package(Linkwright 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Linkwright::linkwright)
