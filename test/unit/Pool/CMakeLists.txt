dxilgen_add_unit_test(Pool USES dxilgenPool LLVM Support)
