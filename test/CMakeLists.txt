set(DXILGEN_GTEST_SOURCE "" CACHE PATH "GoogleTest's sources, for a target that has no build of it")
if(DXILGEN_GTEST_SOURCE)
  set(BUILD_GMOCK OFF)
  set(INSTALL_GTEST OFF)
  add_subdirectory("${DXILGEN_GTEST_SOURCE}" googletest EXCLUDE_FROM_ALL SYSTEM)
  target_compile_options(gtest PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
else()
  find_package(GTest REQUIRED)
endif()

# LLVM is not instrumented, so its allocators would not undo the poisoning that our copies of them do.
# A sanitizer's own status, 1, would pass for a refusal.
set(asan_options ASAN_OPTIONS=allow_user_poisoning=0:exitcode=70 UBSAN_OPTIONS=exitcode=70)

function(dxilgen_make_test_program target)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
  # Optimising a test takes far longer than running it.
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  if(MINGW)
    target_link_options(${target} PRIVATE -static)
  elseif(EMSCRIPTEN)
    target_link_options(${target} PRIVATE -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
  endif()
endfunction()

# dxilgen_add_unit_test(<Name> [USES <target>...] [LLVM <component>...]) makes a GoogleTest program of its folder.
function(dxilgen_add_unit_test name)
  add_executable(${name}Tests)
  dxilgen_add_folder_sources(${name}Tests ${ARGN})
  dxilgen_make_test_program(${name}Tests)
  target_link_libraries(${name}Tests PUBLIC GTest::gtest_main)
  target_compile_definitions(${name}Tests PRIVATE DXILGEN_TEST_DATA="${PROJECT_SOURCE_DIR}/test/data")
  target_compile_definitions(${name}Tests PRIVATE DXILGEN_PREVIEW=$<STREQUAL:${DXILGEN_SPEC},preview>)
  add_test(NAME unit.${name} COMMAND ${name}Tests)
  set_tests_properties(unit.${name} PROPERTIES ENVIRONMENT "${asan_options}")
endfunction()

# The same for a shared library of C functions, or for the static one where there is none.
function(dxilgen_add_c_test name library)
  if(NOT TARGET ${library})
    set(library dxilgen::core-static)
  endif()
  dxilgen_add_unit_test(${name} USES ${library})
  dxilgen_compile_as_core(${name}Tests)
  # Windows looks for the DLL beside the program.
  if(WIN32)
    set_target_properties(${name}Tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  endif()
endfunction()

dxilgen_add_subdirectories(unit)
add_subdirectory(examples)
add_subdirectory(rebuild)
if(DXILGEN_HAS_LOWERING)
  add_subdirectory(random)
endif()

if(TARGET dxil-info AND NOT DXILGEN_HAS_LOWERING)
  set(programs "$<TARGET_FILE:dxil-info>" "$<TARGET_FILE:dxil-edit>" ${CMAKE_CROSSCOMPILING_EMULATOR})
  add_test(NAME programs COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/tools/core_programs.sh" ${programs})
endif()
if(MINGW AND CMAKE_CROSSCOMPILING)
  add_subdirectory(windows)
endif()
if(NOT DXILGEN_WITH_LLVM)
  return()
endif()
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_program(DXILGEN_LIT NAMES lit.py lit llvm-lit REQUIRED
  HINTS "${LLVM_INSTALL_PREFIX}/build/utils/lit" "${LLVM_TOOLS_BINARY_DIR}")
configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND "${Python3_EXECUTABLE}" "${DXILGEN_LIT}" -sv --no-progress-bar --show-unsupported
  "${CMAKE_CURRENT_BINARY_DIR}/lit")
set_tests_properties(lit PROPERTIES ENVIRONMENT "${asan_options}")
