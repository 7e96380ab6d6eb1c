dxilgen_add_library(Analysis USES dxilgen::Module LLVM Core Support)
