dxilgen_add_program(dxil-lower USES dxilgen::Lowering dxilgenLLVMProgramSupport dxilgenShaderSupport dxilgenPool LLVM Core Support)
