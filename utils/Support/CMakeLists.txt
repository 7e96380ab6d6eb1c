# What the programs share. It is not installed.
add_library(dxilgenProgramSupport STATIC)
target_include_directories(dxilgenProgramSupport PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
dxilgen_add_folder_sources(dxilgenProgramSupport USES dxilgen::Support LLVM Support)
