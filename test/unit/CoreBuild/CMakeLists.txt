dxilgen_add_unit_test(CoreBuild USES dxilgen::Core)
dxilgen_compile_as_core(CoreBuildTests)
