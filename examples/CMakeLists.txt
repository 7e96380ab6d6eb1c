# Builds the examples against an installed dxilgen. Each folder is a project of its own too.
cmake_minimum_required(VERSION 3.25)
project(dxilgen-examples C CXX)
find_package(dxilgen REQUIRED)

add_subdirectory(backend)
add_subdirectory(list-operations)
add_subdirectory(tiny-compiler)
add_subdirectory(triangle)
# These need a dxilgen that was built with LLVM 22.
if(TARGET dxilgen::Builder)
  add_subdirectory(compute)
  add_subdirectory(count-pixels)
  add_subdirectory(ray-tracing)
endif()
