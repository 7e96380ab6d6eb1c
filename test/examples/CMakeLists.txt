# The examples that need no LLVM make the same bytes on every platform.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/tiny-compiler" tiny-compiler)
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/triangle" triangle EXCLUDE_FROM_ALL)
set_target_properties(triangle-c PROPERTIES EXCLUDE_FROM_ALL OFF)
set_target_properties(tiny-compiler PROPERTIES UNITY_BUILD ${DXILGEN_UNITY})
dxilgen_make_test_program(tiny-compiler)
dxilgen_make_test_program(triangle-c)
# Unoptimised, GCC keeps the tables of dxil_ops.h, and a test limits this program's size.
target_compile_options(triangle-c PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
if(EMSCRIPTEN)
  target_compile_options(tiny-compiler PRIVATE -fexceptions)
  target_link_options(tiny-compiler PRIVATE -fexceptions)
endif()

add_test(NAME examples COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/examples.sh" "$<TARGET_FILE:tiny-compiler>"
  "$<TARGET_FILE:triangle-c>" ${CMAKE_CROSSCOMPILING_EMULATOR})
