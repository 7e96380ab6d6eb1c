dxilgen_add_library(Support LLVM AsmParser BinaryFormat Core Support)
