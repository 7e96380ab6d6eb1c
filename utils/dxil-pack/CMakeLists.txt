dxilgen_add_program(dxil-pack USES dxilgen::Tools dxilgenLLVMProgramSupport dxilgenShaderSupport dxilgenPool LLVM Core Support)
