dxilgen_add_library(Resource USES dxilgen::Table dxilgen::IR LLVM Core Analysis Support)
