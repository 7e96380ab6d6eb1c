dxilgen_add_core_library(Build dxilgen::CoreDeclare dxilgen::CoreVerify)
