dxilgen_add_core_library(Reflect dxilgen::CoreContainer dxilgen::Layout)
