dxilgen_add_core_library(Edit dxilgen::CoreFold dxilgen::CoreReflect dxilgen::CoreVerify)
