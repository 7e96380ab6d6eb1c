dxilgen_add_library(Encoding USES dxilgen::Code)
