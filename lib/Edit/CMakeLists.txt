dxilgen_add_library(Edit USES dxilgen::Framing)
