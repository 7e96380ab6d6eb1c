cmake_minimum_required(VERSION 3.25)
project(dxilgen VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "DXIL operation tables, a checked call builder and lowering passes for LLVM")

option(DXILGEN_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DXILGEN_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(DXILGEN_BUILD_FUZZERS "Build the libFuzzer programs (needs clang)" OFF)
option(DXILGEN_WERROR "Treat compiler warnings as errors" OFF)
set(DXILGEN_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)
include(cmake/FindLLVM22.cmake)
include(cmake/Targets.cmake)

dxilgen_add_subdirectories(utils lib)
include(cmake/Package.cmake OPTIONAL)

if(DXILGEN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(DXILGEN_BUILD_BENCHMARKS)
  add_subdirectory(test/benchmarks)
endif()
if(DXILGEN_BUILD_FUZZERS)
  add_subdirectory(test/fuzz)
endif()
