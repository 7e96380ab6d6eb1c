cmake_minimum_required(VERSION 3.25)
project(compute CXX)

if(NOT TARGET dxilgen::Builder)
  find_package(dxilgen REQUIRED COMPONENTS Builder)
endif()

add_executable(compute Compute.cpp)
target_link_libraries(compute PRIVATE dxilgen::Builder)
