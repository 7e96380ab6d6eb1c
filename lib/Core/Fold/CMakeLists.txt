dxilgen_add_core_library(Fold dxilgen::CoreCode)
