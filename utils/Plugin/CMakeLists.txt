add_library(dxilgen-plugin MODULE)
set_target_properties(dxilgen-plugin PROPERTIES PREFIX "" DXILGEN_LLVM_LINKAGE HOST)
dxilgen_add_folder_sources(dxilgen-plugin USES dxilgen::Lowering LLVM Passes)
