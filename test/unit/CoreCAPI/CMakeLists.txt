dxilgen_add_c_test(CoreCAPI dxilgen::core-shared)
