dxilgen_add_library(Link USES dxilgen::Lowering LLVM Core Demangle Support)
