dxilgen_add_core_library(Module dxilgen::CoreCode)
