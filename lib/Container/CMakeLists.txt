dxilgen_add_library(Container USES dxilgen::Bitcode dxilgen::Resource
  LLVM AsmParser BinaryFormat BitReader Core FrontendHLSL MC Support)
