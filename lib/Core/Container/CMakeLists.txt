dxilgen_add_core_library(Container dxilgen::CoreAnalysis dxilgen::CoreBitcode)
target_compile_definitions(dxilgenCoreContainer PRIVATE
  DXILGEN_MAJOR=${PROJECT_VERSION_MAJOR} DXILGEN_MINOR=${PROJECT_VERSION_MINOR})
