dxilgen_add_core_library(Container dxilgen::CoreAnalysis dxilgen::CoreBitcode)
