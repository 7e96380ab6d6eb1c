dxilgen_add_library(Resource USES dxilgen::Table dxilgen::IR dxilgen::LayoutTypes LLVM Core Analysis Support)
