dxilgen_add_program(dxil-info
  USES dxilgen::Edit dxilgen::HLSL dxilgen::LayoutTypes dxilgen::Tools dxilgenProgramSupport
  LLVM Core Support)
