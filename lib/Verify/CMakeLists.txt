dxilgen_add_library(Verify USES dxilgen::Analysis LLVM Analysis Core Support TransformUtils)
