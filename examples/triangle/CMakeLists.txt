cmake_minimum_required(VERSION 3.25)
project(triangle C CXX)

if(NOT TARGET dxilgen::core-static)
  find_package(dxilgen REQUIRED)
endif()

add_executable(triangle-c triangle.c)
target_link_libraries(triangle-c PRIVATE dxilgen::core-static)

# This one needs a dxilgen that was built with LLVM 22.
if(TARGET dxilgen::Builder)
  add_executable(triangle Triangle.cpp)
  target_link_libraries(triangle PRIVATE dxilgen::Builder)
endif()
