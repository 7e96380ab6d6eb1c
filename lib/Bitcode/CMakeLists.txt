dxilgen_add_library(Bitcode USES dxilgen::Module LLVM Core Support)
