dxilgen_add_library(IR USES dxilgen::Support dxilgen::Table LLVM Core Support)
