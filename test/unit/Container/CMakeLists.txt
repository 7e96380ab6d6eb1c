dxilgen_add_unit_test(Container USES dxilgen::Container dxilgen::Verify LLVM AsmParser Object)
