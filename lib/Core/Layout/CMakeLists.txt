dxilgen_add_library(Layout)
