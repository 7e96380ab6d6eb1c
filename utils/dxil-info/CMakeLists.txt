dxilgen_add_program(dxil-info
  USES dxilgen::Container dxilgen::HLSL dxilgen::IR dxilgen::LayoutTypes dxilgen::Verify dxilgenProgramSupport
  LLVM Core Support)
