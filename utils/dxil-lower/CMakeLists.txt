dxilgen_add_program(dxil-lower USES dxilgen::Lowering dxilgenLLVMProgramSupport dxilgenPool LLVM Core Support)
