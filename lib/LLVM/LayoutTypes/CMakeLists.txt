dxilgen_add_library(LayoutTypes USES dxilgen::Layout dxilgen::Support LLVM Core Support)
