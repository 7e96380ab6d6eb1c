# What the programs that use LLVM share. It is not installed.
add_library(dxilgenLLVMProgramSupport STATIC)
target_include_directories(dxilgenLLVMProgramSupport PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
dxilgen_add_folder_sources(dxilgenLLVMProgramSupport EXCEPT Pool USES dxilgen::Support dxilgenProgramSupport LLVM Support)

# Only for programs that have one thread.
add_library(dxilgenPool STATIC Pool.cpp)
dxilgen_configure_target(dxilgenPool)
target_link_libraries(dxilgenPool PRIVATE dxilgen::Support)
