dxilgen_add_library(Resource LLVM Core Analysis Support)
