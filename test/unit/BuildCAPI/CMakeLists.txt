dxilgen_add_c_test(BuildCAPI dxilgen::build-shared)
