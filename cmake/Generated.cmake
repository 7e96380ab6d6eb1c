# Runs the generator on td/DXIL.td. generated/outputs.txt pairs each output with its option. With no LLVM, the
# outputs in generated/ serve.

include("${CMAKE_CURRENT_LIST_DIR}/dxilgenTableGen.cmake")
# The files of td/preview/ take the place of those in td/.
set(DXILGEN_TD_DIRS "${PROJECT_SOURCE_DIR}/td")
if(DXILGEN_SPEC STREQUAL "preview")
  list(PREPEND DXILGEN_TD_DIRS "${PROJECT_SOURCE_DIR}/td/preview")
elseif(NOT DXILGEN_SPEC STREQUAL "release")
  message(FATAL_ERROR "DXILGEN_SPEC is '${DXILGEN_SPEC}', but must be release or preview")
endif()
if(DXILGEN_SPEC STREQUAL "preview" AND NOT DXILGEN_WITH_LLVM)
  message(FATAL_ERROR "DXILGEN_SPEC=preview needs LLVM, to generate its tables")
endif()
set_property(GLOBAL PROPERTY DXILGEN_TD_DIR ${DXILGEN_TD_DIRS})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generated/outputs.txt)

set(DXILGEN_GENERATED_DIR "${PROJECT_BINARY_DIR}/include/dxilgen/Generated")
set(DXILGEN_GENERATED_FILES "")
file(STRINGS generated/outputs.txt outputs REGEX "^[^#]")
foreach(line IN LISTS outputs)
  separate_arguments(words UNIX_COMMAND "${line}")
  list(POP_FRONT words name)
  if(DXILGEN_WITH_LLVM)
    dxilgen_tablegen("${DXILGEN_GENERATED_DIR}/${name}" td/DXIL.td ${words})
  else()
    configure_file(generated/${name} "${DXILGEN_GENERATED_DIR}/${name}" COPYONLY)
  endif()
  list(APPEND DXILGEN_GENERATED_FILES "${DXILGEN_GENERATED_DIR}/${name}")
endforeach()
add_custom_target(dxilgen-generated DEPENDS ${DXILGEN_GENERATED_FILES})

if(PROJECT_IS_TOP_LEVEL AND DXILGEN_WITH_LLVM)
  add_custom_target(update-generated)
  add_dependencies(update-generated dxilgen-generated)
endif()
# generated/ always holds the release.
if(PROJECT_IS_TOP_LEVEL AND DXILGEN_WITH_LLVM AND DXILGEN_SPEC STREQUAL "release")
  add_custom_command(TARGET update-generated POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${DXILGEN_GENERATED_FILES} "${PROJECT_SOURCE_DIR}/generated"
    COMMENT "Refreshing generated/"
    VERBATIM)
endif()
