dxilgen_add_unit_test(IR USES dxilgen::IR LLVM AsmParser Core Support)
