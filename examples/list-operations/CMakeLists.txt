cmake_minimum_required(VERSION 3.25)
project(list-operations C)

if(NOT TARGET dxilgen::CHeader)
  find_package(dxilgen REQUIRED COMPONENTS CHeader)
endif()

add_executable(list-operations list_operations.c)
target_link_libraries(list-operations PRIVATE dxilgen::CHeader)
