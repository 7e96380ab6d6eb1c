# What the programs that write shaders share. The generator cannot use it, since it needs the tables.
add_library(dxilgenShaderSupport STATIC)
target_include_directories(dxilgenShaderSupport PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
dxilgen_add_folder_sources(dxilgenShaderSupport USES dxilgen::CoreContainer dxilgenProgramSupport)
dxilgen_compile_as_core(dxilgenShaderSupport)
