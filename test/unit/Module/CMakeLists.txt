dxilgen_add_unit_test(Module USES dxilgen::Container dxilgen::Module LLVM AsmParser)
