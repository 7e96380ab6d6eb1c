dxilgen_add_library(HLSL PRIVATE USES dxilgen::Layout dxilgen::Support LLVM Support)
