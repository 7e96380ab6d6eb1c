dxilgen_add_c_test(CoreBuildCAPI dxilgen::build-shared)
