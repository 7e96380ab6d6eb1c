find_package(GTest REQUIRED)

# LLVM is not instrumented, so its allocators would not undo the poisoning that our copies of them do.
# A sanitizer's own status, 1, would pass for a refusal.
set(asan_options ASAN_OPTIONS=allow_user_poisoning=0:exitcode=70 UBSAN_OPTIONS=exitcode=70)

# dxilgen_add_unit_test(<Name> [USES <target>...] [LLVM <component>...]) makes a GoogleTest program of its folder.
function(dxilgen_add_unit_test name)
  add_executable(${name}Tests)
  dxilgen_add_folder_sources(${name}Tests ${ARGN})
  set_target_properties(${name}Tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
  target_link_libraries(${name}Tests PUBLIC GTest::gtest_main)
  target_compile_definitions(${name}Tests PRIVATE DXILGEN_TEST_DATA="${PROJECT_SOURCE_DIR}/test/data")
  target_compile_definitions(${name}Tests PRIVATE DXILGEN_PREVIEW=$<STREQUAL:${DXILGEN_SPEC},preview>)
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name}Tests PRIVATE -O0)
  add_test(NAME unit.${name} COMMAND ${name}Tests)
  set_tests_properties(unit.${name} PROPERTIES ENVIRONMENT "${asan_options}")
endfunction()
dxilgen_add_subdirectories(unit)
if(DXILGEN_HAS_LOWERING)
  add_subdirectory(random)
endif()

if(NOT DXILGEN_HAS_LOWERING)
  add_test(NAME programs COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/tools/core_programs.sh" "${PROJECT_BINARY_DIR}/bin")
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
