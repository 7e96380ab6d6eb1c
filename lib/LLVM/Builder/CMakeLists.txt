dxilgen_add_library(Builder USES dxilgen::Lowering LLVM Core FrontendHLSL Support)
target_include_directories(dxilgenBuilder PRIVATE "${PROJECT_SOURCE_DIR}/lib/Core")
