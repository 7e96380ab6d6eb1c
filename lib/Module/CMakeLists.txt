dxilgen_add_library(Module USES dxilgen::IR LLVM Core Support)
