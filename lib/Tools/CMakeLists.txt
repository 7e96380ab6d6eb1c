dxilgen_add_library(Tools USES dxilgen::Container dxilgen::Layout dxilgen::Verify LLVM Core Support TransformUtils)
