dxilgen_add_unit_test(Layout USES dxilgenLayoutTypes LLVM Core Support AsmParser)
