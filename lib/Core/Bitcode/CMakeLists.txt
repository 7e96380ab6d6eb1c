dxilgen_add_core_library(Bitcode dxilgen::CoreCode)
