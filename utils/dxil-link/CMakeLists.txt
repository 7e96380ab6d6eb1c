dxilgen_add_program(dxil-link USES dxilgen::Link dxilgenLLVMProgramSupport dxilgenShaderSupport dxilgenPool LLVM Core Support)
