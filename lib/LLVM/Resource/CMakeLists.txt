dxilgen_add_library(Resource USES dxilgen::Bridge dxilgen::LayoutTypes LLVM Core Analysis Support)
