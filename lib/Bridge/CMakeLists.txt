dxilgen_add_library(Bridge USES dxilgen::Code dxilgen::Module LLVM Core Support)
