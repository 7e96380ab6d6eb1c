# Builds the examples against an installed dxilgen. Each folder is a project of its own too.
cmake_minimum_required(VERSION 3.25)
project(dxilgen-examples C CXX)

add_subdirectory(backend)
add_subdirectory(compute)
add_subdirectory(count-pixels)
add_subdirectory(list-operations)
add_subdirectory(ray-tracing)
add_subdirectory(triangle)
