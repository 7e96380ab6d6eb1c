cmake_minimum_required(VERSION 3.25)
project(backend CXX)

if(NOT TARGET dxilgen::IR)
  find_package(dxilgen REQUIRED COMPONENTS IR)
endif()

add_executable(backend Backend.cpp)
target_link_libraries(backend PRIVATE dxilgen::IR)
