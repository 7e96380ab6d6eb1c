dxilgen_add_library(Bitcode LLVM Core Support)
