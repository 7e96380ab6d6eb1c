dxilgen_add_core_library(Calls dxilgen::CoreSupport dxilgen::Table)
