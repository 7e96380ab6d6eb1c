dxilgen_add_library(IR USES dxilgen::Table LLVM Core Support)
