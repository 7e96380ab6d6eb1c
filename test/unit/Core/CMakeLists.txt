dxilgen_add_unit_test(Core USES dxilgen::Core)
dxilgen_compile_as_core(CoreTests)
