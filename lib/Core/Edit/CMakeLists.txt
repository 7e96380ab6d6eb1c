dxilgen_add_core_library(Edit dxilgen::CoreContainer)
