dxilgen_add_core_library(Declare dxilgen::CoreModule dxilgen::Layout)
