dxilgen_add_unit_test(Container USES dxilgen::Container LLVM AsmParser Object)
