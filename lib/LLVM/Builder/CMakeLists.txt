dxilgen_add_library(Builder USES dxilgen::Lowering LLVM Core FrontendHLSL Support)
