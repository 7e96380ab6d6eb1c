dxilgen_add_library(Support USES dxilgen::CoreSupport LLVM AsmParser BinaryFormat Core Support)
