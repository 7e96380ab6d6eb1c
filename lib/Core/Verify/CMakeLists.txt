dxilgen_add_core_library(Verify dxilgen::CoreContainer)
