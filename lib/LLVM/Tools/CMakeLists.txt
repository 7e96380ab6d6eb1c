dxilgen_add_library(Tools USES dxilgen::Bridge LLVM Core Support TransformUtils)
