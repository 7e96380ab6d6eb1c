# Builds containers again through the public builder, and compares the two.
add_executable(rebuild)
dxilgen_add_folder_sources(rebuild USES dxilgen::Core)
dxilgen_compile_as_core(rebuild)
dxilgen_make_test_program(rebuild)

file(GLOB containers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/test/data/containers/*.dxil")
list(FILTER containers EXCLUDE REGEX "/root.dxil$")
add_test(NAME rebuild COMMAND rebuild . ${containers})
