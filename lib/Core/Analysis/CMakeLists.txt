dxilgen_add_core_library(Analysis dxilgen::CoreModule)
