dxilgen_add_library(Framing USES dxilgen::Encoding)
