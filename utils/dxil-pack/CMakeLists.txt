dxilgen_add_program(dxil-pack USES dxilgen::Tools dxilgenProgramSupport LLVM Core Support)
