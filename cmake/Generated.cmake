# Runs the generator on td/DXIL.td. generated/outputs.txt pairs each output with its option.

include("${CMAKE_CURRENT_LIST_DIR}/dxilgenTableGen.cmake")
set_property(GLOBAL PROPERTY DXILGEN_TD_DIR "${PROJECT_SOURCE_DIR}/td")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generated/outputs.txt)

set(DXILGEN_GENERATED_DIR "${PROJECT_BINARY_DIR}/include/dxilgen/Generated")
set(DXILGEN_GENERATED_FILES "")
file(STRINGS generated/outputs.txt outputs REGEX "^[^#]")
foreach(line IN LISTS outputs)
  separate_arguments(words UNIX_COMMAND "${line}")
  list(POP_FRONT words name)
  dxilgen_tablegen("${DXILGEN_GENERATED_DIR}/${name}" td/DXIL.td ${words})
  list(APPEND DXILGEN_GENERATED_FILES "${DXILGEN_GENERATED_DIR}/${name}")
endforeach()
add_custom_target(dxilgen-generated DEPENDS ${DXILGEN_GENERATED_FILES})

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(update-generated
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${DXILGEN_GENERATED_FILES} "${PROJECT_SOURCE_DIR}/generated"
    COMMENT "Refreshing generated/"
    VERBATIM)
  add_dependencies(update-generated dxilgen-generated)
endif()
