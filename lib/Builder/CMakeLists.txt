dxilgen_add_library(Builder USES dxilgen::Container dxilgen::Lowering LLVM Core FrontendHLSL Support)
