dxilgen_add_library(Module USES dxilgen::IR LLVM BinaryFormat Core FrontendHLSL MC Support)
