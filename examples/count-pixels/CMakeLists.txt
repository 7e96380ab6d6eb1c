cmake_minimum_required(VERSION 3.25)
project(count-pixels CXX)

if(NOT TARGET dxilgen::Module)
  find_package(dxilgen REQUIRED COMPONENTS Module)
endif()

# A plugin uses the LLVM of the program that loads it.
add_library(count-pixels MODULE CountPixels.cpp)
set_target_properties(count-pixels PROPERTIES PREFIX "" DXILGEN_LLVM_LINKAGE HOST)
target_link_libraries(count-pixels PRIVATE dxilgen::Module)
