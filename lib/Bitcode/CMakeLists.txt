dxilgen_add_library(Bitcode USES dxilgen::IR LLVM Core Support)
