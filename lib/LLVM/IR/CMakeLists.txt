dxilgen_add_library(IR USES dxilgen::CoreCalls dxilgen::Support LLVM Core Support)
