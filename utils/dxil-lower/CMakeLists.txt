dxilgen_add_program(dxil-lower
  USES dxilgen::Container dxilgen::Lowering dxilgen::Verify dxilgenProgramSupport
  LLVM AsmParser BinaryFormat BitReader Core Support)
