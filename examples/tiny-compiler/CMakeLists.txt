cmake_minimum_required(VERSION 3.25)
project(tiny-compiler CXX)

if(NOT TARGET dxilgen::Core)
  find_package(dxilgen REQUIRED COMPONENTS Core)
endif()

add_executable(tiny-compiler Expressions.cpp Lexer.cpp Main.cpp Statements.cpp)
target_link_libraries(tiny-compiler PRIVATE dxilgen::Core)
