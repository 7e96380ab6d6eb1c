dxilgen_add_library(Verify USES dxilgen::IR dxilgen::Resource LLVM Core Support)
