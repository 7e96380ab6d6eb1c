dxilgen_add_library(LayoutTypes USES dxilgenLayout LLVM Core Support)
