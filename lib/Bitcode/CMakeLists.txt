dxilgen_add_library(Bitcode USES dxilgen::Bridge dxilgen::Encoding LLVM Core Support)
