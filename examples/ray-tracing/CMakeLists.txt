cmake_minimum_required(VERSION 3.25)
project(ray-tracing CXX)

if(NOT TARGET dxilgen::Builder)
  find_package(dxilgen REQUIRED COMPONENTS Builder)
endif()

add_executable(ray-tracing RayTracing.cpp)
target_link_libraries(ray-tracing PRIVATE dxilgen::Builder)
