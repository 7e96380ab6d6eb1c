dxilgen_add_core_library(Code dxilgen::CoreCalls)
