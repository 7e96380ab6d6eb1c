dxilgen_add_unit_test(Lowering USES dxilgen::Lowering LLVM AsmParser)
