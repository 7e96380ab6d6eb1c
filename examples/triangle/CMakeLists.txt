cmake_minimum_required(VERSION 3.25)
project(triangle CXX)

if(NOT TARGET dxilgen::Builder)
  find_package(dxilgen REQUIRED COMPONENTS Builder)
endif()

add_executable(triangle Triangle.cpp)
target_link_libraries(triangle PRIVATE dxilgen::Builder)
