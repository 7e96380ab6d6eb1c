# A program for the lit tests, which need containers of modules that dxil-lower would never make.
add_executable(container-driver)
set_target_properties(container-driver PROPERTIES DXILGEN_LLVM_LINKAGE STATIC)
dxilgen_add_folder_sources(container-driver USES dxilgen::Container)
target_link_options(container-driver PRIVATE LINKER:--as-needed LINKER:--gc-sections)
