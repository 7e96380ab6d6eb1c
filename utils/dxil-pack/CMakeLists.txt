dxilgen_add_program(dxil-pack USES dxilgen::Tools dxilgenLLVMProgramSupport dxilgenPool LLVM Core Support)
