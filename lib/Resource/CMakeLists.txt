dxilgen_add_library(Resource USES dxilgen::Analysis dxilgen::LayoutTypes LLVM Core Analysis Support)
