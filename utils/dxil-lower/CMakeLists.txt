dxilgen_add_program(dxil-lower USES dxilgen::Container dxilgen::Lowering dxilgenProgramSupport LLVM Core Support)
