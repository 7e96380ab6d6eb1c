dxilgen_add_library(Code USES dxilgen::Table)
