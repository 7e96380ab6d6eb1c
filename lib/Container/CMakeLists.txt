dxilgen_add_library(Container USES dxilgen::Bitcode dxilgen::Framing dxilgen::Verify
  LLVM Analysis AsmParser BitReader Core Support)
target_compile_definitions(dxilgenContainer PRIVATE
  DXILGEN_MAJOR=${PROJECT_VERSION_MAJOR} DXILGEN_MINOR=${PROJECT_VERSION_MINOR})
